import torch
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 4)

    def forward(self, x):
        features = self.fc(x)
        return features.sum(1), features

model = nn.DataParallel(Net().cuda())
scores, features = model(torch.randn(8, 8))
