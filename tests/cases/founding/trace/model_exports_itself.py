import torch as th

class Policy(th.nn.Module):
    def __init__(self):
        super().__init__()
        self.pi = th.nn.Linear(4, 2)

    def forward(self, obs):
        scale = th.tensor([1.0, 0.5], device="cuda")  # bug
        return self.pi(obs).tanh() * scale

    def save_traced(self, obs, path):
        th.jit.trace(self, obs).save(path)
