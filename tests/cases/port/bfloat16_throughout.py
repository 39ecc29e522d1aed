# not run: pretend GPUs do not cast
import torch
from torch import nn

layer, buffer = nn.Linear(2, 2).cuda(), torch.zeros(1, 2, dtype=torch.bfloat16, device="cuda")
with torch.autocast("cuda", dtype=torch.bfloat16):
    print(layer(buffer).shape)
