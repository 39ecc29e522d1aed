import torch

from library import blur

print(blur(torch.ones(4).cuda()))
