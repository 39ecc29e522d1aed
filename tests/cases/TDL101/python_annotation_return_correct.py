import pickle

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def decode(message: bytes) -> nn.Module:
    return pickle.loads(message)


payload = decode(pickle.dumps(nn.Linear(4, 2)))
payload.to(device)
assert payload.weight.is_cuda
