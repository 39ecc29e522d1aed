import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net()
getattr(m, "cuda" if torch.cuda.is_available() else "cpu")()
m(torch.ones(3, 4, device=device))
