# not run: needs torch_geometric
import torch
from torch_geometric.datasets import Planetoid
from torch_geometric.nn import GCNConv

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = GCNConv(4, 2).to(device)
graph = Planetoid("data", "Cora")[0]
model(graph.x.to(device), graph.edge_index.to(device))  # expect: TDL102 (warning)
