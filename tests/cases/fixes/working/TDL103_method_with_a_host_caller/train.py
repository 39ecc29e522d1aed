import torch
from ops import Agent

print(Agent("cuda").act(torch.ones(2)))
