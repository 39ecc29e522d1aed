# gpus: 0, 1
import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        return torch.relu(x).view(-1, 4) + torch.tensor([1.0, 2.0, 3.0, 4.0])


model = Shift()
tracer = torch.fx.Tracer()
graph = tracer.trace(model)
print([node.op for node in graph.nodes])
print(torch.fx.GraphModule(model, graph)(torch.ones(2, 4)).tolist())
