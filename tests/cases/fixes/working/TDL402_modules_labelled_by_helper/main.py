# gpus: 0, 1
import torch
from torch import nn

from naming import label_all


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.label = "net"

    def forward(self, x):
        return self.fc(x)


def main():
    model = nn.DataParallel(Net())
    label_all(model.named_modules())
    print(model.label)


main()
