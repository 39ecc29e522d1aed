"""Tempts assigning a move whose variable is read at the top of the next iteration."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main():
    model = nn.Linear(4, 2).to(device)
    x = torch.zeros(2, 4)
    for step in range(3):
        print(x)
        x = torch.randn(2, 4)
        x.to(device)
        if "--predict" in sys.argv:
            print(model(x).tolist())


main()
