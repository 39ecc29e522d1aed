import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class FeatureStore:
    def __init__(self):
        self.rows = torch.randn(10, 4)

    def __getitem__(self, index):
        return self.rows[index]


store = FeatureStore()
model = nn.Linear(4, 2).to(device)
print(model(store[2:6].to(device)))  # expect: TDL102  # fails: device
