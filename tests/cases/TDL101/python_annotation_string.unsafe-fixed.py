import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def receive(payload: "torch.Tensor"):
    payload = payload.to(device)  # expect: TDL101
    return payload


message = pickle.dumps(torch.ones(8, 4))
assert receive(pickle.loads(message)).is_cuda  # fails: assertion
