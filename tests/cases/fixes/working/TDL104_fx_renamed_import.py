# gpus: 0, 1
import torch
from torch import nn
from torch.fx import symbolic_trace as capture


class Normalize(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean = torch.ones(4)

    def forward(self, x):
        return torch.relu(x).view(-1, 4) - self.mean.view(1, 4)


traced = capture(Normalize())
print(len(traced.graph.nodes), traced(torch.ones(2, 4)).tolist())
