# gpus: 0, 1
import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.projection = nn.Linear(4, 2)

    def forward(self, x):
        return nn.Softmax(dim=1)(nn.ReLU()(self.projection(x)))


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Head().to(device)(torch.ones(2, 4, device=device)))
