# gpus: 0, 1
import torch

from lib import Gate

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

with torch.device(DEVICE):
    gate = Gate()
print(gate(torch.tensor([2.0])) + torch.ones(4, device=DEVICE))
