# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Module):
    def __init__(self, count):
        super().__init__()
        self.count = count
        self.fc = nn.Linear(4, 4)

    def forward(self, x):
        h = self.fc(x)
        bias = 0
        for i in range(self.count):
            bias = bias + torch.ones(4) * i
        return h + bias


print(Head(0).to(device)(torch.ones(1, 4, device=device)).tolist())
