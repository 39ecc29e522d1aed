# gpus: 0, 1
import torch
from torch import nn

from options import configure

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)
        self.temperature = 1.0

    def forward(self, x):
        return self.fc(x) / self.temperature


def main():
    model = nn.DataParallel(Net())
    configure(model.eval(), temperature=0.5)
    print(model.temperature)


main()
