import torch
from models import Agent
from utils import to_gpu
a = Agent()
to_gpu(a)
a.act(torch.ones(1, 4))
