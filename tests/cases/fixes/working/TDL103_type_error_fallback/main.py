# gpus: 0, 1
import torch
from lib import Shift


def run(model, data):
    try:
        return model(data)
    except TypeError:
        return model(torch.tensor(data))


print(run(Shift(), [1.0, 2.0, 3.0]).tolist())
