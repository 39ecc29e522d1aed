# gpus: 0, 1
import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("factors", torch.ones(4))
        self.offsets = torch.zeros(4)
        self.temperature = torch.tensor(2.0)

    def forward(self, x):
        self.factors  # reveal: Tensor(follows self)
        self.offsets  # reveal: Tensor(cpu)
        return (x * self.factors + self.offsets.to(x.device)) / self.temperature


class MovesItsOwn(nn.Module):
    def __init__(self):
        super().__init__()
        self.factors = torch.ones(4)

    def _apply(self, fn, recurse=True):
        self.factors = fn(self.factors)
        return super()._apply(fn, recurse)

    def forward(self, x):
        return x * self.factors


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batch = torch.ones(2, 4, device=device)
print(Scale().to(device)(batch), MovesItsOwn().to(device)(batch))
