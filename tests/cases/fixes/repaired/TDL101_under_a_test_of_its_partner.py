import torch
from torch import nn

torch.manual_seed(0)


class Shift(nn.Module):
    def forward(self, x):
        identity = torch.eye(4)
        if x.is_cuda:
            identity.cuda()
        return x + identity


print(Shift()(torch.ones(4, 4).cuda()).sum().item())
