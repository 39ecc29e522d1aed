import torch.nn.functional as F

def train_epoch(net, loader, optim, args):
    epoch_loss = 0.0
    for inputs, labels in loader:
        optim.zero_grad()
        ce = F.cross_entropy(net(inputs.to(args.device)), labels.to(args.device))
        ce.backward()
        optim.step()
        epoch_loss += ce * inputs.size(0)  # bug
    return epoch_loss / len(loader.dataset)
