import torch
from graph_data import load_graph

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
adj, feats = load_graph(50)
feats = feats.to(device)
adj.to(device)  # bug
print((adj @ feats).shape)
