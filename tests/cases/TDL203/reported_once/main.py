import torch
from model import Scale

assert list(Scale(torch.device("cuda")).parameters())  # fails: assertion
