# gpus: 1
import torch

from arrays import to_array

print(to_array(torch.ones(2).cuda()))
