import copy

import torch
from torch import nn


class Pair:
    def __init__(self):
        self.live = nn.Linear(4, 1)
        self.lagged = copy.deepcopy(self.live)

    def cuda(self):  # expect: TDL111 (warning)
        self.live.cuda()

    def gap(self, rows):
        return self.live(rows) - self.lagged(rows)  # fails: device


pair = globals()["Pair"]()
if torch.cuda.is_available():
    pair.cuda()
    print(pair.gap(torch.randn(2, 4, device="cuda")))
