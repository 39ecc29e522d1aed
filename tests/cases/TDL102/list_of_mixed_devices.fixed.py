import torch
from torch import nn


class Painter(nn.Module):
    def __init__(self, depth):
        super().__init__()
        self.depth, self.seed = depth, nn.Parameter(torch.ones(4))

    def grains(self):
        made = [torch.randn(4, device=self.seed.device)]
        for _ in range(self.depth):
            made.append(torch.randn(4))
        return made

    def forward(self, grains):
        return self.seed + grains[0] + grains[1].to(self.seed.device)  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
painter = Painter(2).to(device)
print(painter(painter.grains()))  # expect: TDL102
