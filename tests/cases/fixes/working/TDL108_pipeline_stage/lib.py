import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 3)

    def forward(self, x):
        x = x + torch.zeros(3, device=x.device)
        offset = torch.ones(x.size(0), 3)
        if torch.cuda.is_available():
            offset = offset.cuda()
        return self.fc(x) + offset
