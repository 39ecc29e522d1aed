# not run: it lists what is left
import torch
from torch import nn
from device_choice import best_device


def scale(batch):
    batch = batch.to(best_device())  # left: on that device already
    batch /= 255
    return batch


def frozen(weight):
    return weight.cpu().mul_(2) if weight.device.type in ("cuda", "mps", "xpu") else weight.mul_(2)  # left: on every machine


net = nn.Linear(1, 1)
first = net.state_dict()
net.to(best_device())  # left: taken earlier
table = torch.ones(2, 2)
embedding = nn.Embedding.from_pretrained(table, freeze=False).to(best_device())  # left: shares its memory
print(first, table)
optimizer = torch.optim.Adam(net.parameters())
saved = {"state": {key: each.cpu().clone() for key, each in optimizer.state.items()}}
optimizer.load_state_dict(saved)  # left: goes on to change it
total = torch.ones(1).to(best_device())
if total.is_cuda:  # left: skip work
    total = total * 2
