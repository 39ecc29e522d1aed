# gpus: 0
import torch
from torch import nn


class Recorder:
    def __init__(self):
        object.__setattr__(self, "seen", [])
        self.total = 0

    def __setattr__(self, name, value):
        self.seen.append(value)
        object.__setattr__(self, name, value)

    def run(self, model):
        for _ in range(3):
            loss = nn.functional.mse_loss(model(torch.ones(4, 2)), torch.ones(4, 1))
            self.total += loss


torch.manual_seed(0)
model = nn.Linear(2, 1)
recorder = Recorder()
recorder.run(model)
recorder.seen[-1].backward()
print(model.bias.grad)
