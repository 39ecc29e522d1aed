import torch
from torch import nn


class Net(nn.Module):
    def __init__(self, scaler):
        super().__init__()
        self.scaler = scaler
        self.fc = nn.Linear(2, 1)

    def forward(self, x):
        return self.fc(self.scaler.norm(x))


def restore(path, scaler):
    model = Net(scaler)
    model.load_state_dict(torch.load(path))
    return model
