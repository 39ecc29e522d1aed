import torch
from torch import nn


class Ramp(nn.Module):
    def __init__(self):
        super().__init__()
        self.steps, self.limit = 0, torch.inf

    def save(self, path):
        torch.save({"steps": self.steps}, path)

    def load(self, path):
        self.steps = torch.load(path)["steps"]


Ramp().save("ramp.pt")
Ramp().load("ramp.pt")
