"""Tempts a move of a network whose state an importer hands to NumPy."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from agent import Agent
a = Agent("cuda" if torch.cuda.is_available() else "cpu")
print({k: v.numpy().sum() for k, v in a.q.state_dict().items()})
