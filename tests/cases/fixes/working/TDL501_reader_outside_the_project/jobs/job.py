import torch
from torch import nn
from lib import Meter

m = Meter()
m.run()
sum(m.losses).backward()
print(m.model.bias.grad)
