import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def make_batch(size, device=device):
    return torch.ones(size, 4, device=device)


model = nn.Linear(4, 2).to(device)
device = torch.device("cpu")  # for the results
make_batch(8).data  # reveal: Tensor(chosen)
print(model(make_batch(8)).to(device))
