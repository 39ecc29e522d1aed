# gpus: 0, 1
import torch
from torch import nn


class Standardised(nn.Module):
    def __init__(self):
        super().__init__()
        self.statistics = nn.ParameterDict({"mean": torch.zeros(4), "spread": torch.ones(4)})
        self.shifts = nn.ParameterList([torch.zeros(4)])

    def forward(self, rows):
        return (rows - self.statistics["mean"]) / self.statistics["spread"] + self.shifts[0]


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Standardised().to(device)(torch.ones(2, 4, device=device)).shape)
