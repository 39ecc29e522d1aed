# gpus: 0, 1
import torch
from torch import nn


class Pad(nn.Module):
    gains = {"image": 2.0}

    def forward(self, x, name):
        ramp = torch.arange(4.0)
        gain = self.gains[name]
        return torch.cat([x, ramp]) * gain


pad = Pad()
for name, value in {"image": torch.ones(4), "path": "a.png"}.items():
    try:
        print(pad(value, name))
    except KeyError:
        print("kept", value)
