import torch
from torch import nn


class Count(nn.Module):
    def __init__(self):
        super().__init__()
        self.total, self.right = torch.zeros(1), torch.zeros(1)

    def _apply(self, function):
        self.total, self.right = function(self.total), function(self.right)
        return self

    def forward(self, hits):
        self.right += hits.sum()  # run: TDL105
        self.total += torch.ones_like(hits).sum()


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.metrics = {"count": Count()}  # born: TDL105

    def forward(self, x):
        self.metrics["count"](x)


Model().cuda()(torch.ones(3).cuda())
