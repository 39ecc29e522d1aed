# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Meter:
    def __init__(self):
        self.train, self.valid = [], []

    def update(self, loss):
        if loss.requires_grad:
            self.train.append(loss)
        else:
            self.valid.append(loss)


model = nn.Linear(2, 1).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
meter = Meter()
for step in range(100):
    optimizer.zero_grad()
    loss = model(torch.ones(1, 2, device=device)).pow(2).mean()
    loss.backward()
    optimizer.step()
    meter.update(loss)
with torch.no_grad():
    meter.update(model(torch.zeros(1, 2, device=device)).pow(2).mean())
print(float(sum(meter.valid) / len(meter.valid)))
