import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Soften(nn.Module):
    def __init__(self, learned):
        super().__init__()
        if learned:
            self.temperature = nn.Parameter(torch.ones(1))
        else:
            self.temperature = torch.ones(1)

    def forward(self, x):
        return x * self.temperature.to(x.device)  # expect: TDL104  # fails: device


print(Soften(False).to(device)(torch.ones(2, 4, device=device)))
