# not run: needs torch_geometric
import torch
from torch_geometric.datasets import Reddit, TUDataset
from torch_geometric.loader import DataLoader, NeighborLoader, PrefetchLoader
from torch_geometric.nn import GCNConv

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = GCNConv(4, 2).to(device)

graph = Reddit("data")[0].to(device, "x", "y")
for part in NeighborLoader(graph, num_neighbors=[25, 10], batch_size=1024):
    model(part.x, part.edge_index.to(device))

for batch in PrefetchLoader(DataLoader(TUDataset("data", "MUTAG")), device=device):
    model(batch.x, batch.edge_index)
