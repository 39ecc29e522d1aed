# not run: it lists what is left
import torch
from torch import nn


def scale(batch):
    batch = batch.cuda()  # left: on that device already
    batch /= 255
    return batch


def frozen(weight):
    return weight.cpu().mul_(2) if weight.is_cuda else weight.mul_(2)  # left: on every machine


net = nn.Linear(1, 1)
first = net.state_dict()
net.cuda()  # left: taken earlier
table = torch.ones(2, 2)
embedding = nn.Embedding.from_pretrained(table, freeze=False).cuda()  # left: shares its memory
print(first, table)
optimizer = torch.optim.Adam(net.parameters())
saved = {"state": {key: each.cpu().clone() for key, each in optimizer.state.items()}}
optimizer.load_state_dict(saved)  # left: goes on to change it
total = torch.ones(1).cuda()
if total.is_cuda:  # left: skip work
    total = total * 2
