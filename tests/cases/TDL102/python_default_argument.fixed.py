import torch
from torch import nn

device = torch.device("cpu")


def make_batch(size, device=device):
    return torch.ones(size, 4, device=device)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
print(model(make_batch(8).to(device)))  # expect: TDL102  # fails: device
