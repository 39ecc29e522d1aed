import torch
from torch import nn


class Store:
    def __init__(self, path):
        self.state = torch.load(path)

    def restore(self, net):
        net.load_state_dict(self.state)
