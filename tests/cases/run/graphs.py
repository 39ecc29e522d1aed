from collections import deque
import torch
from torch import nn

model = nn.Linear(2, 2).cuda()
x = torch.ones(2).cuda()
kept, total, recent = [], 0, deque(maxlen=3)
for _ in range(8):
    output = model(x)
    kept.append(output)  # run: TDL501
    recent.append(output)
for _ in range(8):
    total = total + model(x).sum()
total.backward()
last_two = []
for _ in range(8):
    last_two = [*last_two[-1:], model(x)]
