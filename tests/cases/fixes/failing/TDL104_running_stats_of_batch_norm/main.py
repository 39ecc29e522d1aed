"""Tempts moves of the running statistics at the call, so that `batch_norm` updates copies."""
# gpus: 1
import torch

torch.manual_seed(0)
from model import Norm
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
n = Norm().to(device)
x = torch.randn(8, 4).to(device) + 3
n(x); n.eval()
assert n(x).sum().item() < 0.95 * x.sum().item()
