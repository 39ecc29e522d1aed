from abc import abstractmethod

import torch
from torch import nn


class Generator(nn.Module):
    @abstractmethod
    def decode(self, noise):
        raise NotImplementedError

    def sample(self, count):
        noise = torch.randn(count, 4)
        return self.decode(noise)  # expect: TDL103


class Dense(Generator):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 2)

    def decode(self, noise):
        return self.layer(noise)  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(globals()["Dense"]().to(device).sample(8))
