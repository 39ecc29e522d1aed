import json

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Rescale(nn.Module):
    def forward(self, x, gain: float):
        return x * torch.tensor(gain)


config = json.loads('{"gain": 0.5}')
print(Rescale()(torch.ones(8, 3, device=device), config["gain"]))
