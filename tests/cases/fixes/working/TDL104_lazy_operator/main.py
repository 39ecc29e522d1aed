# gpus: 0, 1
import torch
from lib import Net


class LowRank:
    def __init__(self, factor):
        self.factor = factor

    def __matmul__(self, other):
        return self.factor @ (self.factor.T @ other)


net = Net()
net.adjacency = LowRank(torch.ones(2, 1))
print(net(torch.ones(2, 3)).tolist())
