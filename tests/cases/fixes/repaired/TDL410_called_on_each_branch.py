# gpus: 2
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main(only_evaluate):
    model = nn.DataParallel(nn.Linear(3, 2))
    rows = torch.ones(4, 3).to(device)
    if only_evaluate:
        print(model(rows).shape)
        return
    model(rows).sum().backward()


main(len(sys.argv) > 9)
