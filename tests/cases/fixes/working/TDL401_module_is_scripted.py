"""Tempts `self.mean.data = ...`, which TorchScript refuses."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.register_buffer("mean", torch.zeros(2))
    def forward(self, x):
        h = self.fc(x)
        self.mean = 0.9 * self.mean + 0.1 * h.detach().mean(0)
        return h - self.mean
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.DataParallel(Net()).to(device)
print(model(torch.ones(4, 4).to(device)).shape)
s = torch.jit.script(model.module)
print(s(torch.ones(4, 4).to(device)).shape)
