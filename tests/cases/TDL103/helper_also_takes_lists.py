import torch
from torch import nn


def padded(row):
    if not isinstance(row, torch.Tensor):
        row = torch.tensor(row)
    return row[:4]


class Join(nn.Module):
    def forward(self, x, rows):
        return torch.cat([x, torch.stack([padded(row) for row in rows])])


x = torch.ones(2, 4, device="cuda")
print(Join()(x, x))
