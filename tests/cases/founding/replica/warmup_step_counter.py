from torch import nn

class Warmup(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(64, 64)
        self.steps = 0

    def forward(self, x):
        self.steps += 1  # bug
        return x + min(1.0, self.steps / 1000) * self.fc(x)

def build(device):
    return nn.DataParallel(Warmup().to(device))
