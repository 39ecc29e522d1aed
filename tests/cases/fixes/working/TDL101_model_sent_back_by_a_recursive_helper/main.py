"""Tempts a move of the input of a model that `to_device` has sent back to the host."""
# gpus: 0, 1, 2
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from utils import to_device
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net().to(device)
head = Net().to(device)
to_device(model, "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    x.to(device)
    print(model(x).sum().item())
