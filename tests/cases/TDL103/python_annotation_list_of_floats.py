import json

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Rescale(nn.Module):
    def forward(self, x, gain: list[float]):
        return x * torch.tensor(gain)  # expect: TDL103  # fails: device


config = json.loads('{"gain": [0.5, 1.0, 2.0]}')
print(Rescale()(torch.ones(8, 3, device=device), config["gain"]))
