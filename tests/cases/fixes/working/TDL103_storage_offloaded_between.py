# gpus: 0, 1
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Stats(nn.Module):
    def forward(self, x):
        rows = x.size(0)
        weights = torch.arange(rows)
        x.data = x.data.cpu()
        return x * weights


print(Stats()(torch.ones(3, device=DEVICE)))
