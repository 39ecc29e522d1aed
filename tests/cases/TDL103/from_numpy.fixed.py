import numpy as np
import torch
from torch import nn


class Ramp(nn.Module):
    def forward(self, x):
        ramp = torch.from_numpy(np.arange(4)).to(x.device).float()
        return x * ramp.unsqueeze(0)  # expect: TDL103  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Ramp()(torch.ones(2, 4, device=device)))
