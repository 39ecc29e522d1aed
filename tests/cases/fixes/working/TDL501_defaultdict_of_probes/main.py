# gpus: 0, 1
from collections import defaultdict

import torch
from torch import nn

from probes import GradientProbe

torch.manual_seed(0)
model = nn.Linear(2, 1)
meters = defaultdict(lambda: GradientProbe(model.weight))
for x in torch.randn(20, 4, 2):
    loss = model(x).pow(2).mean()
    meters["train"].append(loss)
    loss.backward()
print(meters["train"].norms)
