# gpus: 2
import torch
from torch import nn


class Masked(nn.Module):
    def __init__(self, masked):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.mask = torch.ones(4) if masked else None

    def forward(self, x):
        self.mask = self.mask.to(x.device) if self.mask is not None else None
        x = self.layer(x)
        return x if self.mask is None else x * self.mask


model = nn.DataParallel(Masked(True).cuda())
print(model(torch.ones(8, 4, device="cuda")))
