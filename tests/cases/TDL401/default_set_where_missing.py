# gpus: 0, 2
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 2)

    def forward(self, rows):
        if not hasattr(self, "is_raw"):
            self.is_raw = False
        return rows if self.is_raw else self.layer(rows)

    def describe(self):
        return "raw" if self.is_raw else "learned"


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(nn.DataParallel(Net().to(device))(torch.ones(8, 4, device=device)).shape)
