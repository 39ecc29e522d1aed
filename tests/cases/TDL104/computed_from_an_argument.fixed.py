import torch
from torch import nn


class Steering(nn.Module):
    def __init__(self, positions, rate=100):
        super().__init__()
        self.directions = torch.eye(4)
        self.delays = rate * torch.matmul(self.directions, positions.transpose(0, 1))
        self.own_delays = rate * positions.transpose(0, 1)

    def forward(self, rows):
        power = torch.matmul(rows + self.own_delays.to(rows.device), self.delays)  # expect: TDL104  # fails: device
        return torch.matmul(power, self.directions.to(power.device))  # expect: TDL104


getattr(Steering(torch.ones(4, 4)).cuda(), "for" + "ward")(torch.ones(4, 4).cuda())
