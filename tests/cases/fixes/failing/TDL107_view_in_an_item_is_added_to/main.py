"""Tempts `.cpu()` on a view that an item keeps and `+=` writes to."""
# gpus: 1
import torch

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net().to(device)
before = m.fc.weight.sum().item()
params = {}
params["w"] = m.fc.weight.data.numpy()
params["w"] += .1
assert m.fc.weight.sum().item() > before
