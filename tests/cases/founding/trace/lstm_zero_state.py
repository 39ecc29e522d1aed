import torch
from torch import nn

class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(1, 32)

    def forward(self, seq):
        h0 = torch.zeros(1, seq.size(1), 32).cuda()  # bug
        return self.lstm(seq, (h0, torch.zeros_like(h0)))[0]

def export(path):
    net = Forecaster().cuda()
    torch.jit.trace(net, torch.rand(24, 1, 1).cuda()).save(path)
