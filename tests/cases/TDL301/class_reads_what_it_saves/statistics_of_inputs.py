import torch
from torch import nn


class Mean(nn.Module):
    def forward(self, x):
        self.mean = torch.zeros(4, device=x.device)
        return x - self.mean

    def write(self, path):
        torch.save({"mean": self.mean}, path)

    def read(self, path):
        self.mean = torch.load(path)["mean"]  # expect: TDL301


class Counts:
    def write(self, path):
        torch.save({"counts": torch.zeros(4)}, path)

    def read(self, path):
        self.counts = torch.load(path)["counts"]
