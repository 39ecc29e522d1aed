import torch
from torch import nn


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = [nn.Linear(4, 4) for _ in range(2)]
        for number, layer in enumerate(self.layers):
            self.adopt(layer.parameters(), number)

    def adopt(self, weights, number):
        for position, weight in enumerate(weights):
            self.register_parameter(f"weight_{number}_{position}", weight)

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


print(Stack().cuda()(torch.ones(2, 4).cuda()))
