import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Gated(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate = nn.Parameter(torch.ones(4))
        self.head = nn.Linear(4, 2)

    def forward(self, x):
        return self.head(x), x * self.gate  # fails: device


model = Gated().to(device)
print(model(torch.ones(3, 4, device=device)))  # expect: TDL102
