# gpus: 1
import torch

from library import blur
from report import preview

print(preview(), blur(torch.ones(4).cuda()).tolist())
