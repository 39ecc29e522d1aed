import functools

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from device_choice import best_device, unshared

torch.manual_seed(0)


@functools.lru_cache(None)
def causal(size):
    return torch.ones(size, size, dtype=torch.bool).tril()


for keep in ([True, False], [True, True]):
    mask = unshared(causal(2).to(best_device()))
    mask &= torch.tensor(keep).to(best_device())
    assert mask.sum() == 1 + sum(keep)

tokens = torch.arange(12).view(3, 4)
assert len(unshared(tokens[:, 1:].to(best_device())).view(-1)) == 9
assert unshared(torch.tensor([1 + 2j]).to(best_device()).conj().cpu()).numpy()[0] == 1 - 2j

with torch.inference_mode():
    features = nn.Linear(2, 2)(torch.ones(3, 2))
F.linear(unshared(features.to(best_device())), nn.Linear(2, 1).to(best_device()).weight).sum().backward()

table = torch.full((4, 3), 5.0)
F.embedding(torch.tensor([0]).to(best_device()), unshared(table.to(best_device())), max_norm=1.0)
assert table.sum() == 60

scores = torch.tensor([[3.0, 2.0, 1.0, 0.0]]).to(best_device())
for row in unshared(scores.cpu()).numpy():
    np.random.default_rng(0).shuffle(row)
np.median(unshared(scores.cpu()).numpy(), overwrite_input=True)
assert scores.tolist() == [[3.0, 2.0, 1.0, 0.0]]


def build(inplace):
    layers = [nn.ReLU(inplace=inplace), nn.Linear(3, 1)]
    return nn.Sequential(*layers)


data, model = -torch.ones(4, 3), build(True).to(best_device())
model(unshared(data.to(best_device())))
assert data.sum() == -12
print("kept apart")
