import torch.nn.functional as F


class Judge:
    def __init__(self, model):
        self.model = model
        self.history = []

    def compute(self, x, y):
        return F.mse_loss(self.model(x), y)

    def score(self, loader):
        self.model.eval()
        for x, y in loader:
            loss = self.compute(x, y)
            self.history.append(loss)
