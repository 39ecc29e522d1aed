import torch.nn as nn

class Leaky(nn.Module):
    def __init__(self):
        super().__init__()
        self.mem = 0.0

    def forward(self, current):
        self.mem = 0.9 * self.mem + current.detach()  # bug
        return (self.mem > 1).float()

snn = nn.Sequential(nn.Linear(784, 100), Leaky())
snn = nn.DataParallel(snn.cuda())
