import pickle

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def receive(message):
    payload: nn.Module = pickle.loads(message)
    payload.to(device)
    return payload


assert receive(pickle.dumps(nn.Linear(4, 2))).weight.is_cuda
