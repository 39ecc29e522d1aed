import torch

class Buffer:
    def __init__(self, device):
        self.rewards = torch.zeros(4).to(device)
        self.rewards_np = self.rewards.numpy()
    def add(self, i, r):
        self.rewards_np[i] = r
    def total(self):
        return self.rewards.sum().item()
