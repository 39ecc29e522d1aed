# gpus: 0, 1
import torch
from torch import nn


def as_tensor(values, device=torch.device("cpu")):
    values = torch.as_tensor(values)
    return values.to(device)


class Template(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.device = device
        points = as_tensor([1.0, 2.0])
        self.register_buffer("points", points)

    def forward(self, offsets):
        return self.points + offsets.to(self.device)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Template(device).to(device)(torch.ones(2)).shape)
