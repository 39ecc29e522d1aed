import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Blur(nn.Module):
    def __init__(self, width, device):
        super().__init__()
        self.register_buffer("kernel", torch.ones(4) / width)

    def forward(self, x):
        return x * self.kernel


print(Blur(4, device).to(device)(torch.ones(4, device=device)))
