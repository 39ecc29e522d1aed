import torch
from torch import nn

class Router(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate = nn.Linear(16, 4)
        self.aux_loss = 0.0

    def forward(self, x):
        p = self.gate(x).softmax(-1)
        self.aux_loss = p.mean(0).var()  # bug
        return p

class Mixture(nn.Module):
    def __init__(self):
        super().__init__()
        self.router = Router()

    def forward(self, x):
        return self.router(x).amax(-1)

moe = nn.DataParallel(Mixture()).cuda()
(moe(torch.randn(8, 16)).mean() + moe.module.router.aux_loss).backward()
