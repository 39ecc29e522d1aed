# not run: nothing here calls the class
import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(3, 1)

    def forward(self, features):
        return self.linear(features)


class Network(nn.Module):
    def __init__(self, body):
        super().__init__()
        self.body, self.head = body, Head()

    def forward(self, images):
        return self.head(list(self.body(images).values())[0])


class Detector:
    def __init__(self, body):
        self.network = Network(body).cuda()

    def detect(self, pixels):
        return self.network(torch.from_numpy(pixels))  # expect: TDL102 (warning)
