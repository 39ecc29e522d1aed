import torch
from torch import nn

def build():
    return nn.Sequential(nn.Linear(4, 4), nn.BatchNorm1d(4), nn.Linear(4, 2))  # born: TDL102


model = build()
output = model(torch.ones(3, 4).cuda())  # run: TDL102
assert output.is_cuda
