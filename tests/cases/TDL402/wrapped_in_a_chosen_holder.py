import sys

import torch
from torch import nn


class Net(nn.Linear):
    def width(self):
        return self.in_features


class Runner:
    def __init__(self):
        self.net = Net(2, 2).cuda()


class WideRunner(Runner):
    def __init__(self):
        self.net = Net(8, 2).cuda()


def bare(net):
    return net.module if isinstance(net, nn.DataParallel) else net


narrow, wide = Runner(), WideRunner()
if "--single" not in sys.argv:
    narrow.net = nn.DataParallel(narrow.net)
runner = wide if "--wide" in sys.argv else narrow
print(bare(runner.net).width())
print(runner.net.width())  # expect: TDL402  # fails: AttributeError
