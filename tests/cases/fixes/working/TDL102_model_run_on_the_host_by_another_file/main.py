# gpus: 0, 1
import torch

from agent import Agent

torch.manual_seed(0)
print(Agent().net(torch.ones(4)).tolist())
