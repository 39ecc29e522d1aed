import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def build(name):
    if name == "m0":
        model = nn.Linear(4, 1).to(device)
    elif name == "m1":
        model = nn.Linear(4, 2).to(device)
    elif name == "m2":
        model = nn.Linear(4, 3).to(device)
    else:
        return None
    return model


print(build("".join(["m", "1"]))(torch.ones(4, device=device)))
