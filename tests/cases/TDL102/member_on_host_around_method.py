import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Runner:
    def __init__(self):
        self.net = nn.Linear(4, 2).to(device)

    def probe(self):
        return self.net(torch.ones(3, 4))

    def export(self):
        self.net.cpu()
        output = self.probe()
        self.net.to(device)
        return output


print(Runner().export())
