# gpus: 0, 1, 2
import torch
from lib import Shift


def run(model, data, device):
    try:
        return model(data)
    except TypeError:
        return model(torch.tensor(data, device=device))


print(len(run(Shift(), [1.0, 2.0, 3.0], "cuda")))
