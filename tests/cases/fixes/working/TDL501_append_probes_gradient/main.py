# gpus: 0, 1
import torch
from torch import nn

from engine import train

torch.manual_seed(0)
model = nn.Linear(2, 1)


class GradientNorms(list):
    def append(self, loss):
        (gradient,) = torch.autograd.grad(loss, model.weight, retain_graph=True)
        super().append(gradient.norm().item())


norms = GradientNorms()
train(model, [(torch.ones(1, 2), torch.zeros(1, 1))] * 3, torch.optim.SGD(model.parameters(), lr=0.1), norms)
print(norms)
