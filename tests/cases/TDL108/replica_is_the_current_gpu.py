# gpus: 1, 2
import torch
from torch import nn


class Jitter(nn.Linear):
    def forward(self, rows):
        noise = torch.randn(rows.size())
        if rows.is_cuda:
            noise = noise.cuda()
        return super().forward(rows + noise)


nn.DataParallel(Jitter(4, 2).cuda())(torch.ones(4, 4).cuda())
