from torch import nn


class Trainer:
    def __init__(self, device, criterion=None):
        self.device = device
        self.model = nn.Linear(4, 2).to(device)
        self.criterion = criterion or nn.CrossEntropyLoss()

    def fit(self, loader):
        for x, y in loader:
            print(self.criterion(self.model(x.to(self.device)), y).item())
