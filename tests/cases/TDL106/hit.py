import torch
from torch import nn


class Head(nn.Module):
    def forward(self, x):
        projection = nn.Linear(x.size(1), 2)  # expect: TDL106
        return projection(x)  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Head().to(device)(torch.ones(2, 4, device=device)))
