# gpus: 0, 1
from types import SimpleNamespace

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def build(path):
    torch.save(SimpleNamespace(keys=torch.eye(2, device=device), labels=[3, 7]), path)


def nearest(path, query):
    bank = torch.load(path, weights_only=False)
    return (query @ bank.keys.T).argmax().item()


build("bank.pt")
print(nearest("bank.pt", torch.tensor([0.0, 1.0], device=device)))
