# gpus: 0, 1
import torch
from torch import nn


class Jitter(nn.Module):
    def forward(self, x):
        noise = torch.randn(x.size())
        if x.is_cuda:
            noise = noise.cuda()
        return x + noise


rows = torch.ones(2, 4)
print(Jitter()(rows.cuda() if torch.cuda.is_available() else rows))
