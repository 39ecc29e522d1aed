import torch
from torch import nn


class Predictor:
    def __init__(self, path, device):
        self.model = self.build().to(device)
        self.model.load_state_dict(torch.load(path))

    def build(self):
        return nn.Sequential(nn.Linear(2, 2))
