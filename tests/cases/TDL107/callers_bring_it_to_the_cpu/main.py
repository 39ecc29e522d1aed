import torch
from world import World

action = torch.ones(3, device="cuda")
print(World().step(action.cpu()))
