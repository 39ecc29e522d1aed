# gpus: 1
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

def to_own_device(module, args):
    return tuple(a.to(module.weight.device) for a in args)


def attach(net):
    for m in net.modules():
        if isinstance(m, nn.Linear):
            m.register_forward_pre_hook(to_own_device)


model = nn.Linear(4, 2).to(device)
attach(model)
raw = np.ones((3, 4), dtype=np.float32)
x = torch.from_numpy(raw)
for step in range(3):
    print(round(model(x).sum().item(), 3))
    raw += 1
