import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scale(nn.Module):
    def __init__(self, learned):
        super().__init__()
        self.projection = nn.Linear(4, 4)
        self.shift = self.projection.bias
        if learned:
            self.scale = nn.Parameter(torch.ones(4))
        else:
            self.register_buffer("scale", torch.ones(4))

    def forward(self, x):
        return self.projection(x) * self.scale + self.shift


for learned in (True, False):
    print(Scale(learned).to(device)(torch.ones(2, 4, device=device)))
