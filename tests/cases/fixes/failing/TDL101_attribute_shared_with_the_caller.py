"""Tempts a copy in the place of an attribute that the caller goes on to write to."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Norm:
    def __init__(self, mean):
        self.mean = mean
    def __call__(self, x):
        x = x.to(device)
        self.mean.to(device)
        return (x - self.mean).sum().item()
mean = torch.zeros(4)
n = Norm(mean)
assert n(torch.ones(4)) == 4
mean += 1
assert n(torch.ones(4)) == 0
