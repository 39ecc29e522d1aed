from torch import nn

class Annealed(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 8)
        self.steps = 0

    def forward(self, x):
        self.steps += 1
        return self.fc(x) / self.steps

def wrap(rank):
    return nn.parallel.DistributedDataParallel(Annealed().to(rank), device_ids=[rank])
