import torch.nn as nn

class Router(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate = nn.Linear(32, 4)
        self.aux_loss = 0.0

    def forward(self, x):
        probs = self.gate(x).softmax(-1)
        self.aux_loss = probs.mean(0).var()  # bug
        return probs

class Trainer:
    def __init__(self, device):
        self.model = nn.DataParallel(Router()).to(device)

    def compute_loss(self, x, y, criterion):
        return criterion(self.model(x), y) + 0.01 * self.model.module.aux_loss
