

class Trainer:
    def __init__(self, model, criterion, device):
        self.device = device
        self.model = model.to(device)
        self.criterion = criterion
    def fit(self, loader):
        for x, y in loader:
            x = x.to(self.device)
            y.to(self.device)
            print(self.criterion(self.model(x), y).item())
