import numpy as np
import torch
from torch import nn
from device_choice import best_device, move_and_cast, unshared


class Halve(nn.Module):
    def forward(self, x):
        x /= 2
        return x


pairs = [(torch.ones(2), torch.ones(2))]
for inputs, labels in pairs:
    inputs, labels = unshared(inputs.to(best_device())), labels.to(best_device())
    inputs -= labels
ones = torch.ones(2)
Halve()(unshared(ones.to(best_device())))
attacked = unshared(move_and_cast(ones, torch.float32))
attacked.requires_grad = True
assert pairs[0][0].sum() == ones.sum() == 2 and not ones.requires_grad

staging, sent = np.zeros(1), []
for number in range(2):
    staging[:] = number
    sent.append(unshared(torch.as_tensor(staging, dtype=torch.float32, device=best_device())))
assert sent[0].item() == 0

state, replay = torch.zeros(1, device=best_device()), []
for _ in range(2):
    replay.append(unshared(state.cpu()))
    state += 1
assert replay[0].item() == 0
print(len(replay))
