import torch
from torch import nn

device = "cuda" if torch.cuda.is_available() else "cpu"


def width_of(backbone):
    return backbone(torch.zeros(1, 4)).shape[1]


trunk = nn.Linear(4, 2)
print(globals()["width_of"](trunk))
trunk.to(device)
