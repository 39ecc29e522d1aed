import torch
from torch import nn
from torch.utils.data import DataLoader
from device_choice import best_device


def bump(counter):
    counter = counter.to(best_device())
    counter += 1


layer, count, on_host = nn.Linear(1, 1).to(best_device()), torch.zeros(1, device=best_device()), torch.zeros(1)
bump(count)
on_host.cpu().add_(1)
layer.bias.data.to(best_device()).zero_()
assert count.item() == on_host.item() == 1 and layer.bias.item() == 0

mask = torch.zeros(2)
mask[0] = 1
mask = mask.to(best_device())
mask *= 2
for batch in DataLoader(torch.ones(2, 1)):
    batch = batch.to(best_device())
    batch *= 2
    scores = layer(batch).detach().cpu()
print(mask.tolist(), scores.shape)
