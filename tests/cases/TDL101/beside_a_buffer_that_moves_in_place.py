# not run: nothing here calls the class
import torch


class Memory:
    def to(self, device):
        self.device = device
        return self


class Learner:
    def __init__(self, model, device):
        self.model, self.device = model, device
        self.memory = Memory()

    def loss(self, inputs):
        inputs.to(self.device)  # expect: TDL101 (warning)
        return torch.relu(self.model(inputs))
