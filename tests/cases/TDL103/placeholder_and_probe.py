import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Stem(nn.Module):
    def __init__(self):
        super().__init__()
        self.projection = nn.Linear(4, 4)
        self.attends = False

    def width(self):
        return self.forward(torch.zeros(1, 4)).size(1)

    def forward(self, x, memory=None):
        if memory is None:
            memory = torch.empty(0)
        x = self.projection(x)
        return x @ memory if self.attends else x


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = Stem()
        self.head = nn.Linear(self.stem.width(), 2)


print(Net().to(device).stem(torch.ones(2, 4, device=device)))
