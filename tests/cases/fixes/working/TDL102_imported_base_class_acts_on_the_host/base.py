import torch

class Base:
    def act(self, obs):
        return self.q(torch.tensor(obs)).argmax().item()
