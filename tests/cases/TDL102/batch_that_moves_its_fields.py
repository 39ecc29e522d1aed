# gpus: 0, 1
from dataclasses import dataclass, fields

import torch
from torch import nn


@dataclass
class Batch:
    x: torch.Tensor
    y: torch.Tensor

    def to(self, device):
        for f in fields(self):
            setattr(self, f.name, getattr(self, f.name).to(device))
        return self


def train(model, loader, device):
    for x, y in loader:
        b = Batch(x, y).to(device)
        nn.functional.cross_entropy(model(b.x), b.y).backward()


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
data = torch.utils.data.TensorDataset(torch.ones(4, 4), torch.zeros(4).long())
train(model, torch.utils.data.DataLoader(data, batch_size=2), device)
