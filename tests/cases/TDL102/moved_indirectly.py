import threading

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batch = torch.ones(2, 4, device=device)


def make():
    return nn.Sequential(nn.Linear(4, 4), nn.ReLU())


unbound = make()
nn.Module.to(unbound, device)
unbound(batch)

applied = make()
applied._apply(lambda weight: weight.to(device))
applied(batch)

by_weight = make()
for weight in by_weight.parameters():
    weight.data = weight.data.to(device)
by_weight(batch)

by_method = make()
worker = threading.Thread(target=by_method.to, args=(device,))
worker.start()
worker.join()
by_method(batch)


class Pair:
    def __init__(self):
        self.net_a, self.net_b = make(), make()

    def place(self, letters):
        for letter in letters:
            net = getattr(self, f"net_{letter.lower()}")
            net.to(device)


pair = Pair()
pair.place("A B".split())
pair.net_a(batch)
