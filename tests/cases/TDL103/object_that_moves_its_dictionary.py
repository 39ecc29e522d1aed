# gpus: 0, 1
import torch
from torch import nn


class Buffer:
    def __init__(self):
        self.obs = torch.zeros(4, 4)

    def to(self, device):
        for k, v in self.__dict__.items():
            if torch.is_tensor(v):
                self.__dict__[k] = v.to(device)


def run(model, device):
    b = Buffer()
    b.to(device)
    print(model(b.obs))


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
run(model, device)
