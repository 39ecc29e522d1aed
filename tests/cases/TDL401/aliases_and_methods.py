# gpus: 2
import torch
from torch.nn import Module
from torch.nn.parallel import DataParallel as Replicated


class Counter(Module):
    def __init__(self):
        super().__init__()
        self.calls = 0

    def count(self):
        self.calls += 1  # expect: TDL401

    def forward(self, x):
        self.count()
        return x


counter = Counter()
Replicated(counter)(torch.ones(8, 4))
assert counter.calls > 0  # fails: assertion
