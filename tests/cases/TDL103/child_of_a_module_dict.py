import torch
from torch import nn


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.parts = nn.ModuleDict({"slots": nn.Embedding(8, 4)})

    def forward(self, tokens):
        order = torch.arange(tokens.shape[1])
        return self.parts.slots(order)  # expect: TDL103  # fails: device


globals()["Tagger"]().cuda()(torch.zeros(2, 5, dtype=torch.long).cuda())
