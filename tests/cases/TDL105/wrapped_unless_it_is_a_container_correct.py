import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Towers(nn.Module):
    def __init__(self, towers=None):
        super().__init__()
        if towers is None:
            towers = {"image": nn.Linear(4, 2)}
        self.towers = towers if isinstance(towers, nn.ModuleDict) else nn.ModuleDict(towers)

    def forward(self, x):
        return self.towers["image"](x)


print(Towers().to(device)(torch.ones(2, 4, device=device)))
