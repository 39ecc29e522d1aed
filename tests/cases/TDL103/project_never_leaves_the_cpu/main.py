import torch
from net import Noisy

print(Noisy()(torch.ones(3)).shape)
