import torch.nn.functional as F


class Judge:
    def __init__(self, model):
        self.model = model
        self.history = []

    def score(self, loader):
        self.model.eval()
        for x, y in loader:
            loss = F.mse_loss(self.model(x), y)
            self.history.append(loss)
