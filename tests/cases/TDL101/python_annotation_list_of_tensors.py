import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def receive(parts: list[torch.Tensor]):
    for part in parts:
        part.to(device)  # expect: TDL101
    return parts


message = pickle.dumps([torch.ones(4), torch.zeros(4)])
assert receive(pickle.loads(message))[0].is_cuda  # fails: assertion
