# gpus: 0
import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        h = torch.relu(x).view(-1, 3)
        return h + torch.arange(3.0)


def export(method, model, example):
    return getattr(torch.jit, method)(model, example)


device = "cuda" if torch.cuda.is_available() else "cpu"
traced = export("trace", Shift(), torch.ones(3))
print(traced(torch.ones(3, device=device)).tolist())
