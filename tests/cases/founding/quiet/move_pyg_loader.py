import torch.nn.functional as F
from torch_geometric.loader import DataLoader

def train(gnn, dataset, optimizer, device):
    for data in DataLoader(dataset, batch_size=32):
        data.to(device)
        optimizer.zero_grad()
        F.cross_entropy(gnn(data.x, data.edge_index, data.batch), data.y).backward()
        optimizer.step()
