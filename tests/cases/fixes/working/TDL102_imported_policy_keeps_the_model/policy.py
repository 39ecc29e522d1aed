import torch

class Greedy:
    def __init__(self, q):
        self.q = q
    def act(self, obs):
        return self.q(torch.tensor(obs)).argmax().item()
