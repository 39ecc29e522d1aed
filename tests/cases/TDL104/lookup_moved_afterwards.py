import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class OneHot(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = torch.eye(4)
        self.project = nn.Linear(4, 2)

    def forward(self, ids):
        return self.project(self.table[ids].to(device))


print(OneHot().to(device)(torch.tensor([0, 3])))
