import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(4).to(device))  # expect: TDL203


assert len(list(Scale("cuda").parameters())) == 1  # fails: assertion
