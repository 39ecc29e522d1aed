import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        x = torch.relu(x)
        return x - torch.tensor([0.5, 0.4, 0.3]).to(x.device)
