import torch
import torch.nn as nn

DEVICE = torch.device("cuda")

class Pad(nn.Module):
    def forward(self, x):
        return torch.cat([x, torch.zeros(x.size(0), 4, device=DEVICE)], dim=1)  # bug

def deploy(example):
    torch.jit.save(torch.jit.trace(Pad(), example), "pad.pt")
