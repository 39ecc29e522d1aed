"""Tempts moving a model for one branch, though the other catches the mismatch."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def preview(model):
    try:
        print(model(torch.ones(1, 4).to(device)).tolist())
    except RuntimeError:
        print("no preview")


def main():
    model = nn.Linear(4, 2)
    if "--train" in sys.argv:
        print(model(torch.ones(1, 4).to(device)).tolist())
    else:
        preview(model)


main()
