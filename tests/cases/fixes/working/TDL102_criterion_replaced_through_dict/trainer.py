from torch import nn


class Trainer:
    def __init__(self, device, **overrides):
        self.device = device
        self.model = nn.Linear(4, 2).to(device)
        self.criterion = nn.CrossEntropyLoss()
        self.__dict__.update(overrides)

    def fit(self, loader):
        for x, y in loader:
            print(self.criterion(self.model(x.to(self.device)), y).item())
