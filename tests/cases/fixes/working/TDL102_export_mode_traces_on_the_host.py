"""Tempts a move of a model that the export mode traces with a CPU example."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
import sys
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main():
    model = nn.Linear(4, 2)
    if len(sys.argv) > 1:
        print(model(torch.ones(1, 4).to(device)))
    else:
        t = torch.jit.trace(model, torch.ones(1, 4))
        print(t(torch.ones(1, 4)).sum().item())
main()
