import torch


class World:
    def step(self, action):
        return torch.tensor(action.detach().numpy() * 2)
