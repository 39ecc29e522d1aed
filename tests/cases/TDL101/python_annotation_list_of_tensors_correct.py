import pickle

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def receive(parts: list[nn.Module]):
    for part in parts:
        part.to(device)
    return parts


message = pickle.dumps([nn.Linear(4, 4), nn.Linear(4, 2)])
print(receive(pickle.loads(message))[0](torch.ones(8, 4, device=device)))
