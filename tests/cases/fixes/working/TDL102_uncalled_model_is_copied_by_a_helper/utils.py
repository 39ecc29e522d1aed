import torch
import torch.nn.functional as F


class EMA:
    def __init__(self, m):
        self.w = [p.data.clone() for p in m.parameters()]

    def run(self):
        return F.linear(torch.ones(4), *self.w).tolist()
