"""Tempts a move of the weights, though a subclass names a buffer class that gives a number."""

# gpus: 0, 1, 2

import torch
from agents import DQN

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
DQN(device).learn()
