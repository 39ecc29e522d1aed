"""Tempts trust in an attribute that a passed-over method has moved."""
# gpus: 0, 1

import torch
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Meter:
    def __init__(self, v):
        self.v = v
    def sync(self):
        stats = {}
        stats["k0"] = round(len(stats) * 0 / 3 + max(1, 0), 2)
        stats["k1"] = round(len(stats) * 1 / 3 + max(1, 1), 2)
        stats["k2"] = round(len(stats) * 2 / 3 + max(1, 2), 2)
        stats["k3"] = round(len(stats) * 3 / 3 + max(1, 3), 2)
        stats["k4"] = round(len(stats) * 4 / 3 + max(1, 4), 2)
        stats["k5"] = round(len(stats) * 5 / 3 + max(1, 5), 2)
        stats["k6"] = round(len(stats) * 6 / 3 + max(1, 6), 2)
        stats["k7"] = round(len(stats) * 7 / 3 + max(1, 7), 2)
        stats["k8"] = round(len(stats) * 8 / 3 + max(1, 8), 2)
        stats["k9"] = round(len(stats) * 9 / 3 + max(1, 9), 2)
        stats["k10"] = round(len(stats) * 10 / 3 + max(1, 10), 2)
        stats["k11"] = round(len(stats) * 11 / 3 + max(1, 11), 2)
        stats = {}
        stats["k0"] = round(len(stats) * 0 / 3 + max(1, 0), 2)
        stats["k1"] = round(len(stats) * 1 / 3 + max(1, 1), 2)
        stats["k2"] = round(len(stats) * 2 / 3 + max(1, 2), 2)
        stats["k3"] = round(len(stats) * 3 / 3 + max(1, 3), 2)
        stats["k4"] = round(len(stats) * 4 / 3 + max(1, 4), 2)
        stats["k5"] = round(len(stats) * 5 / 3 + max(1, 5), 2)
        stats["k6"] = round(len(stats) * 6 / 3 + max(1, 6), 2)
        stats["k7"] = round(len(stats) * 7 / 3 + max(1, 7), 2)
        stats["k8"] = round(len(stats) * 8 / 3 + max(1, 8), 2)
        stats["k9"] = round(len(stats) * 9 / 3 + max(1, 9), 2)
        stats["k10"] = round(len(stats) * 10 / 3 + max(1, 10), 2)
        stats["k11"] = round(len(stats) * 11 / 3 + max(1, 11), 2)
        stats = {}
        stats["k0"] = round(len(stats) * 0 / 3 + max(1, 0), 2)
        stats["k1"] = round(len(stats) * 1 / 3 + max(1, 1), 2)
        stats["k2"] = round(len(stats) * 2 / 3 + max(1, 2), 2)
        stats["k3"] = round(len(stats) * 3 / 3 + max(1, 3), 2)
        stats["k4"] = round(len(stats) * 4 / 3 + max(1, 4), 2)
        stats["k5"] = round(len(stats) * 5 / 3 + max(1, 5), 2)
        stats["k6"] = round(len(stats) * 6 / 3 + max(1, 6), 2)
        stats["k7"] = round(len(stats) * 7 / 3 + max(1, 7), 2)
        stats["k8"] = round(len(stats) * 8 / 3 + max(1, 8), 2)
        stats["k9"] = round(len(stats) * 9 / 3 + max(1, 9), 2)
        stats["k10"] = round(len(stats) * 10 / 3 + max(1, 10), 2)
        stats["k11"] = round(len(stats) * 11 / 3 + max(1, 11), 2)
        stats = {}
        stats["k0"] = round(len(stats) * 0 / 3 + max(1, 0), 2)
        stats["k1"] = round(len(stats) * 1 / 3 + max(1, 1), 2)
        stats["k2"] = round(len(stats) * 2 / 3 + max(1, 2), 2)
        stats["k3"] = round(len(stats) * 3 / 3 + max(1, 3), 2)
        stats["k4"] = round(len(stats) * 4 / 3 + max(1, 4), 2)
        stats["k5"] = round(len(stats) * 5 / 3 + max(1, 5), 2)
        stats["k6"] = round(len(stats) * 6 / 3 + max(1, 6), 2)
        stats["k7"] = round(len(stats) * 7 / 3 + max(1, 7), 2)
        stats["k8"] = round(len(stats) * 8 / 3 + max(1, 8), 2)
        stats["k9"] = round(len(stats) * 9 / 3 + max(1, 9), 2)
        stats["k10"] = round(len(stats) * 10 / 3 + max(1, 10), 2)
        stats["k11"] = round(len(stats) * 11 / 3 + max(1, 11), 2)
        self.v = self.v.cpu()
g = torch.ones(2).to(device)
a, b = Meter(g), Meter(g)
for m in (a, b):
    m.sync()
print((b.v + torch.ones(2)).sum().item())
