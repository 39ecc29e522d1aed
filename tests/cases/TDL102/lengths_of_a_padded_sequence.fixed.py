import torch
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
packed = pack_padded_sequence(torch.ones(3, 2, device=device), [3, 2])
padded, lengths = pad_packed_sequence(packed)
print(padded.sum(0) / lengths.to(device))  # expect: TDL102  # fails: device
