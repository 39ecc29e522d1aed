import torch.nn as nn
from feats import prepare


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 1)

    def forward(self, x):
        return self.fc(prepare(x).to(self.fc.weight.device))
