# gpus: 0, 1, 2
import torch

from lib import Gate

print(Gate()(torch.ones(3), torch.ones(3)))
