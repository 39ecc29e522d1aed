import torch.nn.functional as F

train_losses = []

def train_step(network, optimizer, data, target):
    optimizer.zero_grad()
    loss = F.nll_loss(network(data), target)
    loss.backward()
    optimizer.step()
    train_losses.append(loss)  # bug
