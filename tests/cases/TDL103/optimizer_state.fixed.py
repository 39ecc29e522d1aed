import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Momentum(torch.optim.Optimizer):
    def step(self):
        for group in self.param_groups:
            for weight in group["params"]:
                velocity = torch.zeros(weight.size(), device=weight.device)
                weight.data.sub_(velocity.add_(weight.grad))  # expect: TDL103  # fails: device


model = nn.Linear(4, 4).to(device)
model(torch.ones(2, 4, device=device)).sum().backward()
Momentum(model.parameters(), {}).step()
