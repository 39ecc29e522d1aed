import torch
from torch import nn


class Ramps(nn.Module):
    def forward(self, rows, counts):
        ramps = [row[0] for row in rows]
        for ramp, count in zip(ramps, counts):
            print(torch.arange(4.0) / count)  # expect: TDL103  # fails: device
        return counts.unsqueeze(1)


class Steps(nn.Module):
    def forward(self, rows, counts):
        for row, count in zip(rows, counts):
            print(torch.arange(4.0) / count)
        return rows


rows = torch.ones(2, 4).cuda()
Steps()(rows, [1, 2])
getattr(Ramps(), "for" + "ward")(rows, torch.ones(2).cuda())
