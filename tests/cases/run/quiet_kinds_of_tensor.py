import numpy as np
import torch
from torch import nn

x = torch.ones(3, 3, device="cuda")
assert torch.sparse.mm(torch.eye(3).to_sparse().cuda(), x).is_cuda
assert torch.sparse_coo_tensor(torch.zeros(2, 1).long().cuda(), x[0, :1], (3, 3)).is_cuda
array = np.zeros(3)
torch.as_tensor(array, device="cuda").add_(1)
assert not array.any()
packed = nn.utils.rnn.pack_padded_sequence(x[:, None], [3])
output, lengths = nn.utils.rnn.pad_packed_sequence(nn.GRU(3, 3).cuda()(packed)[0])
assert output.is_cuda and not lengths.is_cuda
assert nn.LazyLinear(2).cuda()(x).is_cuda
with torch.device("cuda"):
    assert nn.Linear(2, 2).weight.is_cuda
assert not torch.ones(1).is_cuda
