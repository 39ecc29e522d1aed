import torch
from torch import nn


def resolve(device):
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "cpu"
    return torch.device(device)


class Trunk(nn.Module):
    def __init__(self, device="auto"):
        super().__init__()
        device = resolve(device)
        self.layer = nn.Linear(4, 4).to(device)


class Label:
    def __init__(self, device="auto"):
        self.text = f"runs on {resolve_name(device)}"


def resolve_name(device):
    return str(device)


def build(device):
    return Trunk(), Label()  # expect: TDL109


trunk, label = build("cpu")
assert trunk.layer.weight.device.type == "cpu"  # fails: assertion
