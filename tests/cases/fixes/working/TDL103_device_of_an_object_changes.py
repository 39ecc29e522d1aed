# gpus: 1
import torch
from torch import nn


class Stage:
    device = "cpu"


class Groups(nn.Module):
    def forward(self, stage):
        steps = torch.arange(2).to(stage.device).unsqueeze(0)
        stage.device = "cuda"
        return steps * torch.tensor([1, 2])


print(globals()["Groups"]()(Stage()))
