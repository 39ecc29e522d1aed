# not run: it needs DGL
import dgl
import torch
from dgl.dataloading import GraphDataLoader
from torch.utils.data import DataLoader

device = "cuda" if torch.cuda.is_available() else "cpu"


def placed(model, edges):
    samples = [(dgl.graph(pair, device=device), 1) for pair in edges]
    for graph, label in GraphDataLoader(samples):
        model(graph, label.to(device))
    for graph, label in DataLoader(samples, collate_fn=dgl.batch):
        model(graph, label.to(device))


def unplaced(model, edges):
    for graph, label in GraphDataLoader([(dgl.graph(pair), 1) for pair in edges]):
        model(graph.to(device), label.to(device))  # expect: TDL102
