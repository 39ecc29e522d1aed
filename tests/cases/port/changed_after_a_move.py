import numpy as np
import torch
from torch import nn


class Halve(nn.Module):
    def forward(self, x):
        x /= 2
        return x


pairs = [(torch.ones(2), torch.ones(2))]
for inputs, labels in pairs:
    inputs, labels = inputs.cuda(), labels.cuda()
    inputs -= labels
ones = torch.ones(2)
Halve()(ones.cuda())
attacked = ones.type(torch.cuda.FloatTensor)
attacked.requires_grad = True
assert pairs[0][0].sum() == ones.sum() == 2 and not ones.requires_grad

staging, sent = np.zeros(1), []
for number in range(2):
    staging[:] = number
    sent.append(torch.as_tensor(staging, dtype=torch.float32, device="cuda"))
assert sent[0].item() == 0

state, replay = torch.zeros(1, device="cuda"), []
for _ in range(2):
    replay.append(state.cpu())
    state += 1
assert replay[0].item() == 0
print(len(replay))
