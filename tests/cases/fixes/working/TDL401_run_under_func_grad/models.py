import torch
import torch.nn as nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)
        self.register_buffer("center", torch.ones(4))

    def forward(self, x):
        h = self.fc(x)
        with torch.no_grad():
            self.center = 0.9 * self.center + 0.1 * h.mean(0)
        return h - self.center
