# gpus: 0, 1
import torch
from lib import Net


class Padded:
    def __init__(self, tensors):
        self.tensors = tensors

    def size(self, dim):
        return self.tensors.size(dim)

    def __mul__(self, other):
        return Padded(self.tensors * other)


out, rows = Net()(Padded(torch.ones(2, 3)))
print(out.tensors.tolist(), rows)
