import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
MODELS = {}


def start_up():
    MODELS["ranker"] = nn.Linear(4, 1).to(device)
    MODELS["filter"] = nn.Linear(4, 2)


def handle(width, height):
    features = torch.tensor([width, height, 0.0, 1.0])
    keep = MODELS["filter"](features).argmax().item()
    return keep, MODELS["ranker"](features.to(device)).item()  # expect: TDL102  # fails: device


start_up()
print(handle(2.0, 3.0))
