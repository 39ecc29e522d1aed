import torch
from torch import nn


class Rescale(nn.Module):
    def forward(self, boxes, ratio):
        scaled = boxes * ratio.unsqueeze(0) * torch.relu(ratio).view(1, -1)
        return scaled + torch.ones(1, 4)
