import torch.nn as nn
from feats import spread


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 1)

    def forward(self, x):
        return self.fc(x.to(self.fc.weight.device)) * spread(x)
