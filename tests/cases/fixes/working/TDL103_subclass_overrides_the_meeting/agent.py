import torch


class Agent:
    def __init__(self, device):
        self.device = device

    def blend(self, a, b):
        return a + b

    def act(self, obs):
        bounds = torch.tensor([1.0, 2.0])
        return self.blend(obs.to(self.device), bounds)
