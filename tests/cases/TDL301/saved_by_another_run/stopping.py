import torch


class KeepBest:
    def __init__(self, folder):
        self.path, self.best = folder + "/best.pth", float("inf")

    def __call__(self, loss, model):
        if loss < self.best:
            self.best = loss
            torch.save(model.state_dict(), self.path)
