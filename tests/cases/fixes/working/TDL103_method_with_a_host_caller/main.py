# gpus: 0, 1
import torch
from ops import Agent

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Agent(device).scale(torch.ones(2)).numpy())
