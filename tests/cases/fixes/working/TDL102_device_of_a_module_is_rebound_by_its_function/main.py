"""Tempts `.to(ptu.device)` before a function of that module falls back to the CPU."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
import ptu
def main():
    model = nn.Linear(4, 2)
    ptu.set_gpu_mode(torch.cuda.is_available())
    x = torch.ones(1, 4).to(ptu.device)
    print(model(x).sum().item())
main()
