# gpus: 0, 1
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

torch.manual_seed(0)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(2, 3, batch_first=True)

    def forward(self, packed):
        h0 = torch.zeros(1, 2, 3)
        c0 = torch.zeros(1, 2, 3)
        out, _ = self.rnn(packed, (h0, c0))
        return pad_packed_sequence(out, batch_first=True)[0]


print(Tagger()(pack_padded_sequence(torch.randn(2, 3, 2), [3, 2], batch_first=True)).tolist())
