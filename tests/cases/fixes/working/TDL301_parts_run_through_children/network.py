import torch
from torch import nn


class Pipeline(nn.Module):
    def __init__(self, stem):
        super().__init__()
        self.stem = stem
        self.fc = nn.Linear(2, 1)

    def forward(self, x):
        for child in self.children():
            x = child(x)
        return x


def restore(path, stem):
    model = Pipeline(stem)
    model.load_state_dict(torch.load(path))
    return model
