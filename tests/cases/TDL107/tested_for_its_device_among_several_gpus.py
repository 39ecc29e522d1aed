# gpus: 0, 2
import torch
from torch import nn


def as_array(values):
    return values.cpu().numpy() if values.is_cuda else values.numpy()


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
gpus = list(range(torch.cuda.device_count()))
model = nn.Linear(4, 2).to(device)
if len(gpus) > 1:
    model = nn.DataParallel(model, gpus)
rows = torch.ones(2, 4).to(device)
if len(gpus) > 1:
    print("several")
if isinstance(model, nn.DataParallel):
    print(as_array(model.module(rows).detach()).shape)
else:
    print(as_array(model(rows).detach()).shape)
