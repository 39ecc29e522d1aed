import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def receive(message):
    payload: torch.Tensor = pickle.loads(message)
    payload = payload.to(device)  # expect: TDL101
    return payload


assert receive(pickle.dumps(torch.ones(8, 4))).is_cuda  # fails: assertion
