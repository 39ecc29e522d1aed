import argparse
import torch
from torch import nn

torch.manual_seed(0)


def build():
    model = nn.Linear(4, 2)
    return model, nn.MSELoss()


def step(args, model, x):
    return model(x.to(args.device)).sum().item()


def main():
    args = argparse.Namespace()
    args.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model, criterion = build()
    model.train()
    print(step(args, model, torch.ones(2, 4)))


main()
