"""Tempts a move of an uncalled model whose checkpoint then meets a host tensor."""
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
    torch.save(model.state_dict(), "w.pt")
main()
w = torch.load("w.pt", map_location=None)
print((w["weight"] + torch.ones(4)).sum().item())
