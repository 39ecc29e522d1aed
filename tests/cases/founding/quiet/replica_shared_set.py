import torch
from torch import nn

class ShapeLog(nn.Module):
    def __init__(self):
        super().__init__()
        self.widths = set()

    def forward(self, x):
        self.widths.add(x.size(1))
        return x.relu()

model = nn.DataParallel(ShapeLog())
model(torch.randn(8, 5))
print(model.module.widths)
