import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList()
        self.layers += [nn.Linear(4, 4), nn.Linear(4, 4)]
        self.more = nn.ModuleList([nn.Linear(4, 4)]) + [nn.Linear(4, 4)]

    def forward(self, x):
        for layer in (*self.layers, *self.more):
            x = layer(x)
        return x


print(Stack().to(device)(torch.ones(2, 4, device=device)))
