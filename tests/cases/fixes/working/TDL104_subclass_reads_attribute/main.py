# gpus: 0
import torch
from lib import Normalize


def restore(layer, x):
    return x + getattr(layer, "mean")


device = "cuda" if torch.cuda.is_available() else "cpu"
layer = Normalize().to(device)
print(restore(layer, layer(torch.ones(3, device=device))).tolist())
