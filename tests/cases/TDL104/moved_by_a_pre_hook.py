import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class M(nn.Module):
    def __init__(self):
        super().__init__()
        self.t = torch.ones(4)
        self.register_forward_pre_hook(self.sync)

    def sync(self, m, i):
        self.t = self.t.to(i[0].device)

    def forward(self, x):
        return x * self.t


print(M().to(device)(torch.ones(3, 4, device=device)))
