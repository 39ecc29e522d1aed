import torch
from torch import nn


class Noisy(nn.Module):
    def forward(self, x):
        noise = torch.randn(x.shape)
        return x + noise.to(x.device)  # expect: TDL103  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Noisy()(torch.ones(2, 4, device=device)))
