from contextlib import contextmanager

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def offloaded(model):
    model.cpu()
    try:
        yield model
    finally:
        model.to(device)


model = nn.Linear(4, 2).to(device)
batch = torch.ones(8, 4, device=device)
with offloaded(model):
    print(model(torch.ones(8, 4)))
model  # reveal: Module(chosen)
print(model(batch))
