import torch.nn.functional as F
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
    def _apply(self, x):
        return F.relu(self.fc(x))
    def forward(self, x):
        return self._apply(x)
