# gpus: 2
import torch
from torch import nn


def cast(x, kind=torch.cuda.FloatTensor):
    return x.type(kind)


norm = nn.BatchNorm1d(1).cuda(1).type(torch.cuda.FloatTensor)
print(norm.weight, norm.num_batches_tracked.dtype, cast(torch.ones(1)))
