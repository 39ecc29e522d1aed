"""Tempts assigning a move whose variable is saved by a closure that stands above it."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main():
    model = nn.Linear(4, 2).to(device)
    x = torch.randn(2, 4)

    def save():
        torch.save(x, "x.pt")
        print(torch.load("x.pt", weights_only=True).device)

    x.to(device)
    if "--predict" in sys.argv:
        print(model(x).tolist())
    save()


main()
