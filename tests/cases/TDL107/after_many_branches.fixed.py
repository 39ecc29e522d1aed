import torch
from torch import nn


class Runner:
    def __init__(self, options):
        self.options, self.model = options, nn.Linear(4, 2).cuda()

    def report(self, rows, units):
        scores = self.model(rows.cuda())
        if self.options.get("a"):
            scores = units.first(scores)
        if self.options.get("b"):
            scores = units.second(scores)
        if self.options.get("c"):
            scores = units.third(scores)
        if self.options.get("d"):
            scores = units.fourth(scores)
        return scores.detach().cpu().numpy()  # expect: TDL107  # fails: device


globals()["Runner"]({}).report(torch.randn(3, 4), None)
