import torch
from torch import nn
from lib import Meter

m = Meter()
m.run()
print(len(m.losses))
