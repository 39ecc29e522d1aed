import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import os

ids = [int(i) for i in os.environ.get("GPUS", "0").split(",")]
m = Net().to(device)
if len(ids) > 1:
    m = nn.DataParallel(m)
print(m.module.fc if len(ids) > 1 else m.fc)
