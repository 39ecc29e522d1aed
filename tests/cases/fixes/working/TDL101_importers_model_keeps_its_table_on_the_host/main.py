"""Tempts a move of indices for a model of the importer, whose own `to` leaves its table on the host."""
# gpus: 0, 1, 2
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from engine import run
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
class Big(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(2, 4)
        self.fc = nn.Linear(4, 2)
    def to(self, device):
        self.fc.to(device)
        return self
    def forward(self, ids):
        return self.fc(self.table(ids).to(self.fc.weight.device))
print(run(Big(), loader, device))
