# not run: it needs PyG
import torch
from torch_geometric import transforms
from torch_geometric.datasets import TUDataset
from torch_geometric.loader import DataLoader
from torch_geometric.nn import GCNConv

device = "cuda" if torch.cuda.is_available() else "cpu"
layer = GCNConv(3, 3).to(device)
transform = transforms.Compose([transforms.NormalizeFeatures()])
dataset = TUDataset("graphs", "MUTAG", transform=transform)
for graphs in DataLoader(dataset.shuffle()[:10]):
    layer(graphs.x.to(device), graphs.edge_index.to(device))  # expect: TDL102
