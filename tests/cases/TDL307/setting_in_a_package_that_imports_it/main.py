import torch
from settings import options
from settings.options import choose

choose("0")
print(torch.ones(2).cuda().shape, options)
