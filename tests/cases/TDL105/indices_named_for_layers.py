import torch
from torch import nn


class Pyramid(nn.Module):
    def __init__(self, depth):
        super().__init__()
        self.heads = nn.ModuleList(nn.Linear(4, 4) for _ in range(depth))
        self.tapped_layers = list(range(depth))

    def forward(self, levels):
        outputs = []
        for index, head in zip(self.tapped_layers, self.heads):
            outputs.append(head(levels[index]))
        return outputs


print(Pyramid(2).cuda()(torch.ones(2, 4).cuda()))
