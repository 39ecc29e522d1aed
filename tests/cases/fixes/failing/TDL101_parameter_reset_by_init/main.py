"""Tempts a rebinding of a parameter, so that `nn.init.zeros_` changes only the copy."""
# gpus: 1
import torch

torch.manual_seed(0)
from utils import step
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
center = torch.ones(2, 4)
assert [step(center, torch.zeros(2, 4).add(1).to(device), device) for _ in range(2)] == [8, 0]
