import torch.nn.functional as F

def train(gnn, loader, optimizer, device):
    for data in loader:
        data.to(device)
        optimizer.zero_grad()
        F.nll_loss(gnn(data.x, data.edge_index), data.y).backward()
        optimizer.step()
