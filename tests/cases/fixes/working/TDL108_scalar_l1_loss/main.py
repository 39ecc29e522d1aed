# gpus: 0, 1, 2
import torch

from lib import Budget

print(Budget()(torch.ones(3)))
