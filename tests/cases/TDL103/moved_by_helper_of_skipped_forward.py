import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def place(tensor):
    return tensor.to(device)


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, graph):
        nodes, edges = graph
        return self.layer(place(nodes) + place(edges))


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = Encoder()

    def embed(self, size):
        return self.encoder((torch.ones(size, 4), torch.zeros(size, 4)))


Model().to(device).embed(2)
