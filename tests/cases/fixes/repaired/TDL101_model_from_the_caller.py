import sys

import torch
from torch import nn
from torch.utils.data import DataLoader


def evaluate(loader, model, device):
    for images in loader:
        images.to(device)
        print(model(images).shape)


def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = getattr(nn, sys.argv[-1] if sys.argv[-1].istitle() else "Linear")(4, 2)
    model.to(device)
    model.eval()
    evaluate(DataLoader(torch.ones(4, 4), batch_size=2), model, device)


main()
