from torch import nn


class Trainer:
    def __init__(self, device):
        self.device = device
        self.model = nn.Linear(4, 2)

    def load_state(self, s):
        self.__dict__.update(s)

    def fit(self, loader):
        for x, y in loader:
            print(self.model(x.to(self.device)).sum().item())
