import torch
from settings import pick

print(pick(), torch.ones(4).cuda())
