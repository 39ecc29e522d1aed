"""Tempts `latent = latent.to(device)` in the loop, after which the optimizer trains a tensor that nothing reads."""
# gpus: 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def new_latent():
    return torch.ones(1, 4, requires_grad=True)


model = nn.Linear(4, 2).to(device)
latent = new_latent()
optimizer = torch.optim.SGD([latent], lr=0.1)
for _ in range(2):
    (model(latent) + model(latent)).sum().backward()
    optimizer.step()
assert latent.sum() != 4
