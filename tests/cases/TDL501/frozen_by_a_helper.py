# gpus: 0, 1
import torch
from torch import nn


def set_requires_grad(net, flag=False):
    for p in net.parameters():
        p.requires_grad_(flag)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
set_requires_grad(model, False)
model.eval()
outs = []
for _ in range(3):
    outs.append(model(torch.ones(2, 4, device=device)))
assert outs[0].grad_fn is None
