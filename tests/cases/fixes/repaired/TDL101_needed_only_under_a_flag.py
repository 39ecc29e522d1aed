# gpus: 1
import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main(with_loss):
    model = nn.Linear(3, 3).to(device)
    seen = []
    for rows, wanted in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4, 3)), batch_size=2):
        wanted.to(device)
        guess = model(rows.to(device))
        seen.append(wanted.cpu().tolist())
        if with_loss:
            print((guess - wanted).sum().item(), len(wanted))


main(len(sys.argv) < 9)
