import torch


class Memory:
    def __init__(self, size, device="cpu"):
        self.rows = torch.zeros(size, 4, device=device)

    def sample(self, device):
        return self.rows[:2].to(device)


class Learner:
    def __init__(self, device):
        self.device = device
        self.weights = torch.ones(4).to(self.device)
        self.memory = Memory(8)

    def step(self):
        return self.memory.sample(self.device) * self.weights


print(Learner(torch.device("cuda")).step())
