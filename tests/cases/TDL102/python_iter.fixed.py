import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class DeviceLoader:
    def __init__(self, batches, device):
        self.batches = batches
        self.device = device

    def __iter__(self):
        for features, targets in self.batches:
            yield features.to(self.device), targets


model = nn.Linear(4, 2).to(device)
for features, targets in DeviceLoader([(torch.ones(8, 4), torch.ones(8, 2, device=device))], device):
    print(model(features) - targets)  # expect: TDL102  # fails: device
