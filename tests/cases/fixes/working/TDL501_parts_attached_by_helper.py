# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)


def objective(output):
    fit, size = output.pow(2).mean(), output.abs().mean()
    total = fit + size
    total.parts = {"fit": fit.item(), "size": size.item()}
    return total


model = nn.Linear(2, 1)
history = []
for x in torch.randn(20, 4, 2):
    loss = objective(model(x))
    loss.backward()
    print(loss.item())
    history.append(loss)
print(history[-1].parts)
