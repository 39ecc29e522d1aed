# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
from lib import Meter

m = Meter()
m.run()
for k in ["loss"]:
    sum(getattr(m, f"{k}es")).backward()
print(m.model.bias.grad)
