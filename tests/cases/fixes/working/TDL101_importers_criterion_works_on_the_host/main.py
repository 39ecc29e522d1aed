"""Tempts a move of labels for a criterion that the importer gives, and that works on the host."""
# gpus: 0, 1, 2
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from trainer import Trainer
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
class Crit(nn.Module):
    def forward(self, out, y):
        return F.cross_entropy(out.cpu(), y, weight=torch.tensor([1., 2.]))
Trainer(nn.Linear(4, 2), Crit(), device).fit(loader)
