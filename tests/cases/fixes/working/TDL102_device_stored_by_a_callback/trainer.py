import torch

from models import Net
def fallback(t):
    if not torch.cuda.is_available(): t.device = "cpu"
class Trainer:
    def __init__(self, callbacks):
        self.device = "cuda"
        self.callbacks = callbacks
    def fit(self, loader):
        model = Net()
        for c in self.callbacks: c(self)
        for x, y in loader:
            print(model(x.to(self.device)).sum().item())
