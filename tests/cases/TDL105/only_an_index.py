import torch
from torch import nn


class Reorder(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("order", torch.tensor([1, 0]))

    def forward(self, rows):
        return rows[:, self.order]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.steps = [Reorder(), Reorder()]
        self.head = nn.Linear(2, 1)

    def forward(self, rows):
        for step in self.steps:
            rows = step(rows)
        return self.head(rows)


print(Net().cuda()(torch.ones(3, 2).cuda()))
