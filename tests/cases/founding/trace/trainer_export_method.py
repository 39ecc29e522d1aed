import torch

class Policy(torch.nn.Module):
    def forward(self, obs):
        limit = torch.full((4,), 2.0).cuda()  # bug
        return obs.tanh() * limit

class Trainer:
    def __init__(self):
        self.policy = Policy().cuda()

    def export(self, path):
        self.policy.eval()
        torch.jit.script(self.policy).save(path)
