import torch as th
import torch.nn as tnn

class Bank(tnn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("keys", th.randn(4096, 128))
        self.ptr = 0

    def forward(self, q):
        negatives = self.keys[self.ptr:self.ptr + 256]
        self.ptr = (self.ptr + 256) % 4096  # bug
        return q @ negatives.t()

bank = tnn.DataParallel(Bank()).cuda()
