import torch
from torch import nn
from torch.export import export

class Masked(nn.Module):
    def forward(self, scores):
        mask = torch.ones(16, 16, device="cuda:0").triu(1).bool()  # bug
        return scores.masked_fill(mask, -1e9).softmax(-1)

def save_program(sample, path):
    torch.export.save(export(Masked(), (sample,)), path)
