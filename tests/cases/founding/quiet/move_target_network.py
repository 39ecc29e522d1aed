import copy
import torch

class Agent:
    def __init__(self, device):
        self.online = torch.nn.Linear(4, 2)
        self.target = copy.deepcopy(self.online)
        self.online.to(device)
        self.target.to(device)
        self.optimizer = torch.optim.Adam(self.online.parameters())
