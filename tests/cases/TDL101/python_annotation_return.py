import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def decode(message: bytes) -> torch.Tensor:
    return pickle.loads(message)


payload = decode(pickle.dumps(torch.ones(8, 4)))
payload.to(device)  # expect: TDL101
assert payload.is_cuda  # fails: assertion
