import sys

import torch
from torch import nn


class Net(nn.Linear):
    def width(self):
        return self.in_features


class Runner:
    def __init__(self):
        self.net = Net(2, 2).cuda()

    def spread(self):
        self.net = nn.DataParallel(self.net)


class WideRunner(Runner):
    def __init__(self):
        self.net = Net(8, 2).cuda()


def bare(net):
    return net.module if isinstance(net, nn.DataParallel) else net


runner = WideRunner() if "--wide" in sys.argv else Runner()
if "--single" not in sys.argv:
    runner.spread()
inner = runner.net.module if isinstance(runner.net, nn.DataParallel) else runner.net
print(inner.width(), bare(runner.net).width())
