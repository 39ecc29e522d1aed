import torch
from torch import nn


class Generator(nn.Module):
    def __init__(self, main):
        super().__init__()
        self.main = main
        self.fc = nn.Linear(2, 1)

    def forward(self, x):
        return self.fc(nn.parallel.data_parallel(self.main, x, [0]))


def restore(path, main):
    model = Generator(main)
    model.load_state_dict(torch.load(path))
    return model
