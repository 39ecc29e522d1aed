"""Tempts `.detach()` on the output, though `forward` gives a pair while it trains."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 2)
    def forward(self, x):
        y = self.fc(x)
        if self.training:
            return y, y.mean()
        return y
model = Net()
outs = []
for i in range(3):
    outs.append(model(torch.ones(2, 3)))
print(len(outs))
