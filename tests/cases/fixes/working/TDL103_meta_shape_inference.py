# gpus: 0, 1
import torch
from torch import nn


class Pick(nn.Module):
    def forward(self, x):
        keep = torch.arange(0, x.size(1), 2)
        picked = torch.index_select(x, 1, keep)
        return picked, int(keep.max())


def describe(layer, where):
    out, last = layer(torch.ones(2, 6, device=where))
    print(out.shape, last)


describe(Pick(), "meta")
