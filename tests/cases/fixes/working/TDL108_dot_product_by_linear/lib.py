import torch
import torch.nn.functional as F
from torch import nn


class Gate(nn.Module):
    def forward(self, features, weight):
        weight = torch.ones(weight.shape, device=features.device) * weight
        score = F.linear(features, weight)
        ramp = torch.arange(4.0)
        if torch.cuda.is_available():
            ramp = ramp.cuda()
        return score * ramp
