# gpus: 0, 1
import torch
from torch import nn

from options import configure


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.label = "net"

    def forward(self, x):
        return self.fc(x)


def main():
    student = nn.DataParallel(Net())
    teacher = nn.DataParallel(Net())
    configure([student, teacher], label="distilled")
    print(student.label, teacher.label)


main()
