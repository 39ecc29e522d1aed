import torch
from torch import nn

class Memory(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("slots", torch.zeros(1, 32))

    def forward(self, x):
        self.slots = torch.cat([self.slots, x.detach()])[-512:]  # bug
        return (x @ self.slots.T).amax(1)

def parallelize(module):
    return nn.DataParallel(module.cuda())

reader = parallelize(Memory())
