# gpus: 0, 1
import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main(is_large):
    model = nn.Linear(3, 8).to(device) if is_large else nn.Linear(3, 2)
    for rows, _ in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4)), batch_size=2):
        print(model(rows).tolist())


main(len(sys.argv) > 9)
