import torch

from elsewhere import load_batch

print(load_batch() + torch.ones(4).cuda())
