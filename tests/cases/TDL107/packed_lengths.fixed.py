import torch
from torch.nn.utils.rnn import pack_padded_sequence

padded = torch.ones(3, 2, 4, device="cuda")
lengths = torch.tensor([3, 2], device="cuda")
print(pack_padded_sequence(padded, lengths.cpu()))  # expect: TDL107  # fails: device
