import torch
from torch import nn
from torch.utils.data import DataLoader


def bump(counter):
    counter = counter.cuda()
    counter += 1


layer, count, on_host = nn.Linear(1, 1).cuda(), torch.zeros(1, device="cuda"), torch.zeros(1)
bump(count)
on_host.cpu().add_(1)
layer.bias.data.cuda().zero_()
assert count.item() == on_host.item() == 1 and layer.bias.item() == 0

mask = torch.zeros(2)
mask[0] = 1
mask = mask.cuda()
mask *= 2
for batch in DataLoader(torch.ones(2, 1)):
    batch = batch.cuda()
    batch *= 2
    scores = layer(batch).detach().cpu()
print(mask.tolist(), scores.shape)
