# gpus: 0, 1
import torch
from errors import DeviceError
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Shift(nn.Module):
    def forward(self, rows):
        return torch.relu(rows) + torch.arange(3.0)


try:
    print(Shift()(torch.ones(2, 3).to(device)).tolist())
except DeviceError:
    print("this layer is for the CPU")
