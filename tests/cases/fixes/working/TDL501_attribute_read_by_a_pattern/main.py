# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
from lib import Meter

m = Meter()
m.run()
match m:
    case Meter(losses=found):
        sum(found).backward()
print(m.model.bias.grad)
