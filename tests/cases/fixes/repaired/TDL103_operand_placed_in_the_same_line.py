# gpus: 1
import torch
from torch import nn


class Groups(nn.Module):
    def forward(self, batch):
        counts = torch.tensor([1, 2])
        return torch.arange(2).to(batch.device).unsqueeze(0) * counts


print(globals()["Groups"]()(torch.ones(3).cuda()).shape)
