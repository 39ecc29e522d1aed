import functools

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)


@functools.lru_cache(None)
def causal(size):
    return torch.ones(size, size, dtype=torch.bool).tril()


for keep in ([True, False], [True, True]):
    mask = causal(2).cuda()
    mask &= torch.tensor(keep).cuda()
    assert mask.sum() == 1 + sum(keep)

tokens = torch.arange(12).view(3, 4)
assert len(tokens[:, 1:].cuda().view(-1)) == 9
assert torch.tensor([1 + 2j]).cuda().conj().cpu().numpy()[0] == 1 - 2j

with torch.inference_mode():
    features = nn.Linear(2, 2)(torch.ones(3, 2))
F.linear(features.cuda(), nn.Linear(2, 1).cuda().weight).sum().backward()

table = torch.full((4, 3), 5.0)
F.embedding(torch.tensor([0]).cuda(), table.cuda(), max_norm=1.0)
assert table.sum() == 60

scores = torch.tensor([[3.0, 2.0, 1.0, 0.0]]).cuda()
for row in scores.cpu().numpy():
    np.random.default_rng(0).shuffle(row)
np.median(scores.cpu().numpy(), overwrite_input=True)
assert scores.tolist() == [[3.0, 2.0, 1.0, 0.0]]


def build(inplace):
    layers = [nn.ReLU(inplace=inplace), nn.Linear(3, 1)]
    return nn.Sequential(*layers)


data, model = -torch.ones(4, 3), build(True).cuda()
model(data.cuda())
assert data.sum() == -12
print("kept apart")
