import sys

import torch
from torch import nn


class Narrow(nn.Linear):
    pass


class Wide(nn.Linear):
    pass


choice = "wide" if "--wide" in sys.argv else "narrow"
model = {"narrow": Narrow, "wide": Wide}[choice](4, 2).cuda()
print(model(torch.randn(3, 4).cuda()))  # expect: TDL102  # fails: device
