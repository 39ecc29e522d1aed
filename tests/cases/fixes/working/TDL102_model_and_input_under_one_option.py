# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
is_fast = len(sys.argv) > 9


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.small = nn.Linear(3, 2)
        self.large = nn.Linear(3, 8)

    def forward(self, rows):
        return self.large(rows) if is_fast else self.small(rows)


model = Net()
rows = torch.ones(4, 3)
if is_fast:
    rows = rows.to(device)
print(model(rows).tolist())
