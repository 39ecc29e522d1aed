import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.lookup = nn.Embedding(10, 4)

    def forward(self, ids):
        vectors = self.lookup(ids)
        lengths = (ids != 0).sum(1)
        return nn.utils.rnn.pack_padded_sequence(vectors, lengths.cpu(), True)  # expect: TDL107  # fails: device


print(Encoder().to(device)(torch.tensor([[4, 9, 1], [7, 1, 0]], device=device)))
