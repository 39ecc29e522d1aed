import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Criterion(nn.Module):
    def __init__(self):
        super().__init__()
        self.anchors = torch.ones(4)
        self.anchors = self.anchors.to(device)  # expect: TDL101 (warning)

    def forward(self, x):
        return x.sum()


print(Criterion()(torch.ones(4, device=device)))
