import torch
from torch import nn


class Masked(nn.Module):
    def forward(self, x, mask=None):
        if mask is None:
            mask = torch.ones(x.shape, device=x.device)
        return x * mask  # expect: TDL103  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Masked()(torch.ones(2, 4, device=device)))
