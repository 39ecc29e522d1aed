# gpus: 0, 1, 2
import torch

from lib import Spread

print(Spread()(torch.ones(3)))
