import functools

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def on_host(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs).detach().cpu()

    return wrapper


@on_host
def predict(model, batch):
    return model(batch)


scores = predict(nn.Linear(4, 2).to(device), torch.ones(8, 4, device=device))
print(scores.to(device) - torch.ones(8, 2, device=device))  # expect: TDL102  # fails: device
