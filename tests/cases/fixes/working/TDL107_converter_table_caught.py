# gpus: 0, 1
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def by_array(x, device):
    return torch.relu(x).to(device).numpy().sum()


def by_item(x, device):
    return torch.relu(x).to(device).sum().item()


for convert in (by_array, by_item):
    try:
        print(repr(convert(torch.ones(3), DEVICE)))
        break
    except TypeError:
        continue
