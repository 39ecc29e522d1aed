import torch
from torch import nn


class CountGap(nn.Module):
    def gap(self, result, groups):
        scores = result["scores"]
        print(scores.device)
        wanted = torch.tensor([len(group) for group in groups])
        found = (scores.argmax(-1) != 0).sum(1)
        return nn.functional.l1_loss(found.float(), wanted.float())  # expect: TDL103  # fails: device


globals()["CountGap"]().gap({"scores": torch.randn(2, 3, 4).cuda()}, [[1], [1, 2]])
