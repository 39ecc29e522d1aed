import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

    def losses(self, x, y):
        o = self(x)
        return {"ce": F.cross_entropy(o, y), "acc": (o.argmax(1) == y).float().mean().item()}
