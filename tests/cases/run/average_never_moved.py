import copy

import torch
from torch import nn

model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
average = copy.deepcopy(model)  # born: TDL102
model.cuda()
with torch.no_grad():
    for kept, current in zip(average.parameters(), model.parameters()):
        kept.lerp_(current, 0.1)  # run: TDL102
