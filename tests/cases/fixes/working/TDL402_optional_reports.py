# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.label = "net"

    def forward(self, x):
        return self.fc(x)


def report_size():
    print(sum(parameter.numel() for parameter in Net().parameters()))


def report_label():
    model = nn.DataParallel(Net())
    print(model.label)


for report in (report_size, report_label):
    try:
        report()
    except AttributeError:
        print("skipped", report.__name__)
