import torch.nn as nn

class Spiking(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(100, 10)
        self.mem = 0.0

    def forward(self, x):
        potential = 0.8 * self.mem + self.fc(x)
        self.mem = potential.detach()  # bug
        return potential.sigmoid()

class Solver:
    def build_model(self, config):
        self.net = Spiking()
        self.net.to(config.device)
        if config.multi_gpu:
            self.net = nn.DataParallel(self.net)
