import os

import torch


class Options:
    def __init__(self, fields):
        self.__dict__.update(fields)


class Scale(torch.nn.Module):
    def __init__(self, options):
        super().__init__()
        self.gain = torch.ones(4).to(options.device)

    def forward(self, x):
        return x * self.gain


if __name__ == "__main__":
    print(Scale(Options({"device": os.environ.get("CHECK_ON")}))(torch.ones(4)))
