# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
from lib import Meter

m = Meter()
m.run()
try:
    m.losses[0].numpy()
except RuntimeError:
    print("graph")
