# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Encoder(nn.Module):
    def __init__(self, warm):
        super().__init__()
        self.warm = warm
        self.rnn = nn.GRU(2, 3, batch_first=True)

    def forward(self, x):
        h0 = torch.ones(1, x.size(0), 3) if self.warm else None
        return self.rnn(x, h0)[1]


print(Encoder(False).to(device)(torch.ones(2, 3, 2, device=device)).tolist())
