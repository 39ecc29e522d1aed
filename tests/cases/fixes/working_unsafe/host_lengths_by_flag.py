# gpus: 0, 1
import torch
from torch.nn.utils.rnn import pack_padded_sequence

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def pack(x, fixed):
    x = x.to(device)
    lengths = [3, 3] if fixed else torch.tensor([3, 2], device=device)
    return pack_padded_sequence(x, lengths, batch_first=True).data


print(pack(torch.ones(2, 3, 1), True).tolist())
