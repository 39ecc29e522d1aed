import argparse
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


parser = argparse.ArgumentParser()
parser.add_argument("--multi_gpu", action="store_true")
args = parser.parse_args()
m = Net()
if args.multi_gpu:
    m = nn.DataParallel(m)
if type(m).__name__ == "DataParallel":
    m = m.module
m.fc
