"""Tempts a move of a network that an imported base class runs on the host."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from agent import DQN
a = DQN("cuda" if torch.cuda.is_available() else "cpu")
print(a.act([1., 2., 3., 4.]))
