import torch


class Agent:
    def __init__(self, device):
        self.device = device

    def scale(self, x):
        bounds = torch.tensor([1.0, 2.0])
        return x * bounds

    def act(self, obs):
        return self.scale(obs.to(self.device))
