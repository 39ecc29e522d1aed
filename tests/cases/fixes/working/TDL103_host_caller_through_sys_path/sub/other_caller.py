import torch
from torch import nn
from lib import shift

print(shift(torch.ones(3).cuda()))
