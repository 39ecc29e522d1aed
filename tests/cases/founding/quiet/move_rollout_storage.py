import torch

class Rollouts:
    def __init__(self, steps):
        self.obs = torch.zeros(steps, 4)

    def to(self, device):
        self.obs = self.obs.to(device)

    def __getitem__(self, index):
        return self.obs[index]

def first_action(actor, device):
    states = Rollouts(128)
    states.to(device)
    return actor(states[0])
