import torch
from torch import nn


def drop_diagonal(grad):
    return grad * (1 - torch.eye(grad.shape[0], device=getattr(grad, "device", None)))  # expect: TDL103  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 4).to(device)
model.weight.register_hook(drop_diagonal)
model(torch.ones(8, 4, device=device)).sum().backward()
