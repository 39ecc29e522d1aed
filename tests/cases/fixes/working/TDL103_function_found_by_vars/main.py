# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
import lib

f = [v for k, v in vars(lib).items() if k.startswith("shi")][0]
print(f(2.0))
