# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
import sys, os

sys.path.insert(0, os.path.dirname(__file__) + "/sub")
from lib import shift

print(shift(2.0))
