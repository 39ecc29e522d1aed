# gpus: 0, 1
import torch
from torch import nn

from tracking import mark


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.label = "net"

    def forward(self, x):
        return self.fc(x)


def main():
    model = nn.DataParallel(Net())
    for epoch in range(3):
        if epoch:
            print("after", model.label)
        mark(model, epoch)


main()
