# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 2)

    def __call__(self, x):
        return super().__call__(x.to(self.fc.weight.device))

    def forward(self, x):
        return self.fc(x)


def main():
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = Net().to(device)
    x = torch.ones(4, 3)
    x.to(device)
    print(model(x).shape, x.device)


main()
