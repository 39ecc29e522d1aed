import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Smooth(nn.Module):
    def __init__(self):
        super().__init__()
        self.window = torch.ones(4)

    def forward(self, x):
        if self.window.data.type() == x.data.type():
            window = self.window
        else:
            window = self.window = torch.ones(4).type_as(x)
        return x * window


print(Smooth()(torch.ones(2, 4, device=device)))
