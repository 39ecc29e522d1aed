import torch
from layers import Padded

print(Padded()(torch.ones(4)))
