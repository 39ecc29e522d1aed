"""Tempts a move at the constructor, before a helper puts new CPU layers in."""
# gpus: 1
import torch

torch.manual_seed(0)
from utils import add_head
from model import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
add_head(model, 3)
print(model(torch.randn(1, 4).to(device)).sum().item())
