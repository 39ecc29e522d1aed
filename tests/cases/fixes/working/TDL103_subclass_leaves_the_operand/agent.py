import torch


class Agent:
    def __init__(self, device):
        self.device = device

    def prepare(self, obs):
        return obs.to(self.device)

    def act(self, obs):
        bounds = torch.tensor([1.0, 2.0])
        return self.prepare(obs) * bounds
