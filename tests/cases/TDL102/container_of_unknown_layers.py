# not run: the layers come from another package
import torch
from torch import nn
from zoo import backbone


class Features(nn.Module):
    def __init__(self):
        super().__init__()
        whole = backbone()
        self.stem = nn.Sequential(whole.first, whole.second)

    def forward(self, pictures):
        return self.stem(pictures)


features = Features()
features(torch.ones(1, 3, 8, 8).cuda())  # expect: TDL102 (warning)
