"""Tempts `.to(device)` before `set_device` changes what "cuda" means."""
# gpus: 2
import torch

torch.manual_seed(0)
from model import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
if torch.cuda.is_available():
    torch.cuda.set_device(torch.cuda.device_count() - 1)
print(model(torch.ones(1, 4).to(device)).sum().item())
