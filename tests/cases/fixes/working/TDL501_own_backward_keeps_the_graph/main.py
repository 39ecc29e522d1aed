"""Tempts `.detach()` after `engine.backward(loss)`, which keeps the graph for a callback."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
from engine import Engine
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

model = Net()
engine = Engine(model)
def train(on_epoch):
    losses = []
    for i in range(2):
        loss = model(torch.ones(2, 4) * i).pow(2).mean()
        engine.backward(loss)
        losses.append(loss)
    on_epoch(torch.stack(losses))
train(engine.balance)
print(model.fc.bias.grad.tolist())
