import torch

class Evaluator:
    def __init__(self, model, criterion):
        self.model, self.criterion = model, criterion
        self.losses = []

    def _step(self, x, y):
        loss = self.criterion(self.model(x), y)
        self.losses.append(loss)

    @torch.no_grad()
    def run(self, loader):
        self.losses = []
        for x, y in loader:
            self._step(x, y)
        return torch.stack(self.losses).mean()
