import pickle

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
Payload = nn.Module


def receive(payload: Payload):
    payload.to(device)
    return payload


message = pickle.dumps(nn.Linear(4, 2))
print(receive(pickle.loads(message))(torch.ones(8, 4, device=device)))
