import torch
from torch import nn


class Scorer(nn.Module):
    def __init__(self, noise="none", shift=False):
        super().__init__()
        self.noise, self.shift = noise, shift

    def forward(self, rows):
        if self.noise == "normal":
            rows = rows + torch.randn(4, device=rows.device)  # expect: TDL103 (warning)
        return rows


class Shifter(nn.Module):
    def __init__(self, enabled=False):
        super().__init__()
        self.enabled = enabled

    def forward(self, rows):
        if self.enabled:
            rows = rows + torch.ones(4, device=rows.device)  # expect: TDL103 (error)  # fails: device
        return rows


rows = torch.ones(4).cuda()
print(Scorer(noise="none")(rows), Shifter()(rows), Shifter(enabled=True)(rows))
