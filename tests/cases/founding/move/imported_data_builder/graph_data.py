import torch

def load_graph(n):
    adjacency = torch.eye(n)
    adjacency[0, 1] = 1
    adjacency[1, 0] = 1
    features = torch.randn(n, 8)
    return adjacency, features
