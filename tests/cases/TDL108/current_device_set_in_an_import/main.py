# gpus: 2
import torch
from options import parse
from torch import nn

chosen = parse()
layer = nn.Linear(2, 2).cuda(chosen.card)
print(layer(torch.ones(1, 2).cuda()))
