"""Tempts a move of a model that `to_device` moves later, after a summary on the host."""
# gpus: 0, 1, 2
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from utils import to_device, summary
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
head = Net()
summary(model)
to_device(model, device)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    print(model(x.to(device)).sum().item())
