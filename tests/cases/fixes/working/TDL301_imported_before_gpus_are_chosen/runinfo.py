import torch
from __main__ import path

run = torch.load(path)
