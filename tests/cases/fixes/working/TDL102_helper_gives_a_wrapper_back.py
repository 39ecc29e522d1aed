# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Runner:
    def __init__(self, network):
        self.network = network.eval()

    def __call__(self, rows):
        return self.network(rows)


def wrap(network):
    return Runner(network)


def build():
    model = nn.Linear(3, 2)
    model = wrap(model)
    return model


runner = build()
print(runner(torch.ones(4, 3).to(device)).tolist())
