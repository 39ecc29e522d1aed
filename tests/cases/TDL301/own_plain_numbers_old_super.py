"""Naming `self` in `super(...)` hands it to nobody, so the class still saves nothing but its own numbers."""

import torch


class Counter:
    def __init__(self):
        super(Counter, self).__init__()
        self.count = 0

    def save(self, path):
        torch.save({"count": self.count}, path)

    def load(self, path):
        self.count = torch.load(path)["count"]


Counter().save("counter.pt")
Counter().load("counter.pt")
