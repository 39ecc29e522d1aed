"""Tempts `.to(self.device)` before the same method stores what the property reads."""
# gpus: 0
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from models import Net
class Trainer:
    @property
    def device(self): return torch.device("cuda" if self.use_cuda else "cpu")
    def fit(self, loader, cuda=True):
        model = Net()
        self.use_cuda = cuda and torch.cuda.is_available()
        for x, y in loader:
            print(model(x.to(self.device)).sum().item())
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
Trainer().fit(loader)
