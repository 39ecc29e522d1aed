import torch
from torch.nn import DataParallel, Module, Parameter

class ActNorm(Module):
    def __init__(self):
        super().__init__()
        self.loc = Parameter(torch.zeros(8))
        self.initialized = False

    def forward(self, x):
        if not self.initialized:
            self.loc.data.copy_(-x.detach().mean(0))
            self.initialized = True  # bug
        return x + self.loc

flow = DataParallel(ActNorm().cuda())
