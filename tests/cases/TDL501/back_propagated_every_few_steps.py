# gpus: 0, 1

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset


def run(model, opt, loader, device):
    pend = []
    for i, (x, y) in enumerate(loader):
        x, y = x.to(device), y.to(device)
        pend.append(F.cross_entropy(model(x), y))
        if len(pend) == 3:
            loss = torch.stack(pend).mean()
            opt.zero_grad()
            loss.backward()
            opt.step()
            pend = []


def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = nn.Linear(4, 3)
    model = model.to(device)
    opt = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    loader = DataLoader(TensorDataset(torch.randn(12, 4), torch.randint(0, 3, (12,))), batch_size=4)

    run(model, opt, loader, device)


if __name__ == "__main__":
    main()
