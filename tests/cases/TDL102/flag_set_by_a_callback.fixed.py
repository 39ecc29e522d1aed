import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_weights(model):
    found = [False]
    model.apply(lambda part: found.__setitem__(0, True))
    return found[0]


model = nn.Linear(4, 2).to(device)
if has_weights(model):
    print(model(torch.ones(2, 4, device=device)))  # expect: TDL102  # fails: device
