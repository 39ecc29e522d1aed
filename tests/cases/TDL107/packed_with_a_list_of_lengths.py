import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence


class Packer(nn.Module):
    def forward(self, x, mask):
        lengths = [int(row.sum()) for row in mask]
        return pack_padded_sequence(x, lengths, batch_first=True)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
rows = torch.ones(2, 3, 4, device=device)
mask = torch.ones(2, 3, dtype=torch.long, device=device)
print(Packer()(rows, mask))
print(pack_padded_sequence(rows, [3, 2], batch_first=True))
print(pack_padded_sequence(rows, mask.sum(1).tolist(), batch_first=True))
