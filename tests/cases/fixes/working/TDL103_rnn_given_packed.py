# gpus: 0, 1
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence

torch.manual_seed(0)


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(2, 3, batch_first=True)

    def forward(self, x, batch_size):
        h0 = torch.zeros(1, batch_size, 3)
        return self.rnn(x, h0)[1]


packed = pack_padded_sequence(torch.randn(2, 4, 2), [4, 2], batch_first=True)
print(Encoder()(packed, 2).tolist())
