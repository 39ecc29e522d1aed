import torch
from grid import Grid

print(Grid().cuda()(torch.ones(3).cuda()))
