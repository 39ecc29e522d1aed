
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
class Trainer:
    def __init__(self, device):
        self.device = device
        self.model = nn.Linear(4, 2).to(device)
        self.loader = self.build_loader()
    def build_loader(self):
        return DataLoader(TensorDataset(torch.randn(8, 4), torch.ones(8, 1)), batch_size=4)
    def fit(self):
        for x, w in self.loader:
            print((self.model(x.to(self.device)) * w).sum().item())
