import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Tracker:
    @property
    def best(self):
        return self._best

    @best.setter
    def best(self, scores):
        self._best = scores.detach().cpu()


tracker = Tracker()
tracker.best = torch.zeros(4, device=device)
print(torch.ones(4, device=device) - tracker.best.to(device))  # expect: TDL102  # fails: device
