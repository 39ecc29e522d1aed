import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def normalize(x):
    return (x - x.mean()) / x.std()


model = nn.Linear(4, 2).to(device)
train = normalize(torch.randn(8, 4, device=device))
held_out = normalize(torch.randn(8, 4, device=device))
print(model(train))
print(model(held_out))  # expect: TDL102  # fails: device
