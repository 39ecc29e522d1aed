import torch
from torch import nn


class Base(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)

    def with_squashing(self, path):
        whole = nn.Sequential(self, nn.Tanh())
        whole.load_state_dict(torch.load(path))
        return whole
