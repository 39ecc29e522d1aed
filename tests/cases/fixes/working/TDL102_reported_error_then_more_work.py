# gpus: 0, 1
import traceback

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def attempt():
    try:
        print((torch.ones(3).to(device) + torch.arange(3.0)).tolist())
    except Exception:
        traceback.print_exc()


def main():
    for _ in range(2):
        attempt()


main()
