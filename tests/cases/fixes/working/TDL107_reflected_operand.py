# gpus: 0, 1
import numpy as np
import torch


class Horizons:
    def __init__(self, steps):
        self.steps = steps

    def __rmul__(self, rate):
        return [(rate * step).tolist() for step in self.steps]


def project(horizons, device):
    rate = torch.ones(2, device=device)
    forecast = rate * horizons
    return np.array(forecast)


print(project(2, "cpu").tolist(), project(Horizons([1, 2, 3]), "cpu").tolist())
