"""Tempts moving a model whose failing call is skipped by a caught FileNotFoundError."""

# gpus: 0, 1, 2
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def evaluate(model):
    try:
        rows = len(open("val.txt").readlines())
        print(model(torch.ones(rows, 4).to(device)).tolist())
    except FileNotFoundError:
        print("no validation set")


def main():
    model = nn.Linear(4, 2)
    evaluate(model)
    torch.save(model.state_dict(), "m.pt")
    print({k: v.numpy().shape for k, v in torch.load("m.pt", map_location=None).items()})


main()
