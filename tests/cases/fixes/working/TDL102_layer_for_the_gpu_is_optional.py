# gpus: 0, 1
import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self, is_deep):
        super().__init__()
        self.is_deep = is_deep
        if is_deep:
            self.hidden = nn.Linear(3, 3)

    def forward(self, rows):
        return self.hidden(rows) if self.is_deep else rows * 2


model = Net(len(sys.argv) > 9).to(device)
for rows, _ in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4)), batch_size=2):
    print(model(rows))
