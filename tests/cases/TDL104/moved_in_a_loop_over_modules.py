# gpus: 0, 1

import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset


class Masked(nn.Module):
    def __init__(self):
        super().__init__()
        self.mask = torch.ones(4)

    def forward(self, x):
        return x * self.mask


def run(model, opt, loader, use_cuda):
    net = nn.Sequential(Masked(), nn.Linear(4, 3))
    if use_cuda:
        net.cuda()
    for m in net.modules():
        if isinstance(m, Masked):
            if use_cuda:
                m.mask = m.mask.cuda()
    for i, (x, y) in enumerate(loader):
        if use_cuda:
            x, y = x.cuda(), y.cuda()
        print(net(x))


def main():
    use_cuda = torch.cuda.is_available()
    model = nn.Linear(4, 3)
    if use_cuda:
        model.cuda()
    opt = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    loader = DataLoader(TensorDataset(torch.randn(12, 4), torch.randint(0, 3, (12,))), batch_size=4)

    run(model, opt, loader, use_cuda)


if __name__ == "__main__":
    main()
