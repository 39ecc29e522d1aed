# gpus: 0, 1
import torch
from agent import Agent

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Host(Agent):
    def blend(self, a, b):
        return a.cpu() + b


print(Host(device).act(torch.ones(2)).tolist())
