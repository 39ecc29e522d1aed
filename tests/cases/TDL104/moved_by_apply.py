import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class M(nn.Module):
    def __init__(self):
        super().__init__()
        self.t = torch.ones(4)

    def forward(self, x):
        return x * self.t


def mv(s):
    if isinstance(s, M):
        s.t = s.t.to(device)


m = nn.Sequential(M()).to(device)
m.apply(mv)
m(torch.ones(3, 4, device=device))
