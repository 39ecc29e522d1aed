import torch

from elsewhere import load_something

thing = load_something()
thing  # reveal: unknown: an unknown call gave it, `load_something()`
thing.to(torch.device("cuda"))


def place(anything, device):
    anything.to(device)
