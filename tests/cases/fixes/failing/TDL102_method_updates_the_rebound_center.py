"""Tempts a rebinding of an alias, so that a method changes only the copy."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Loss:
    def __init__(self):
        self.center = torch.zeros(4)
    def update(self, c):
        c.mul_(0.9).add_(1)
    def __call__(self):
        x = torch.zeros(2, 4).add(1).to(device)
        c = self.center
        out = x - c
        self.update(c)
        return (out * c).sum().item()
loss = Loss()
assert (loss(), loss()) == (8, 0)
