import torch
from torch import nn

class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(10, 32, batch_first=True)

    def forward(self, x):
        h0 = torch.zeros(1, x.size(0), 32)
        h0.to(x.device)  # bug
        return self.gru(x, h0)[0]
