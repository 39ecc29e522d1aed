import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Shift(nn.Module):
    def __init__(self):
        super().__init__()
        self.shift = nn.init.xavier_uniform_(nn.Parameter(torch.empty(2, 4)))

    def forward(self, x):
        return x + self.shift


print(Shift().to(device)(torch.ones(2, 4, device=device)))
