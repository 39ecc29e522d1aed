import torch

import os
def only_if_training(f):
    def run(*a):
        if os.environ.get("TRAIN"): return f(*a)
    return run
def evaluate(m): print(m(torch.zeros(1, 4)).shape)
@only_if_training
def train(m, loader, device):
    for x, y in loader: print(m(x.to(device)).sum().item())
