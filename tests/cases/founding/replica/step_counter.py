import torch
from torch import nn

class Warmup(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)
        self.steps = 0

    def forward(self, x):
        self.steps += 1  # bug
        return self.fc(x) * min(1.0, self.steps / 1000)

net = Warmup()
net = nn.DataParallel(net).cuda()
for _ in range(10):
    net(torch.randn(8, 4))
