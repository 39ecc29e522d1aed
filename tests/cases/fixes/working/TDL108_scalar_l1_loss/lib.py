import torch
import torch.nn.functional as F
from torch import nn


class Budget(nn.Module):
    def forward(self, x):
        used = torch.mean(x * torch.ones(3, device=x.device))
        target = torch.tensor(0.5)
        if torch.cuda.is_available():
            target = target.cuda()
        return F.l1_loss(used, target)
