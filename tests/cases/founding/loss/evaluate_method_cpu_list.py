import torch
from torch.nn import functional as F

class Evaluator:
    def __init__(self, model, device):
        self.model, self.device = model.to(device), device

    def evaluate(self, loader):
        self.model.eval()
        errors = []
        for x, y in loader:
            err = F.l1_loss(self.model(x.to(self.device)), y.to(self.device))
            errors.append(err.cpu())  # bug
        return torch.stack(errors).mean().item()
