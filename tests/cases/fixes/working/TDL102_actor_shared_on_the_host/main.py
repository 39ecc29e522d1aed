"""Tempts a move of sampled states, though another method has sent the actor to the CPU."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from agent import Agent
Buffer = eval("type('Buffer', (), {'sample': lambda _, n: [torch.ones(n, k) for k in (3, 1, 1, 1)]})")
agent = Agent(device)
agent.share()
print(agent.priorities(Buffer()))
