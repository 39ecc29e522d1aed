# gpus: 0
from torch.nn.utils.rnn import pack_sequence
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(3, 4, batch_first=True)

    def forward(self, x, batch_size):
        h0 = torch.zeros(1, batch_size, 4)
        _, hidden = self.gru(x, h0)
        return hidden[-1]


encoder = Encoder().to(device)
packed = pack_sequence([torch.randn(3, 3), torch.randn(2, 3)]).to(device)
print(round(encoder(packed, 2).sum().item(), 4))
