# gpus: 0, 1
import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main(is_training):
    model = nn.Linear(3, 2).to(device)
    for rows, _ in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4)), batch_size=2):
        rows.to(device)
        rows.cpu().mul_(2)
        print(rows.tolist())
        if is_training:
            model(rows).sum().backward()


main(len(sys.argv) > 9)
