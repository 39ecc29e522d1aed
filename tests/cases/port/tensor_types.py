# gpus: 2
# meta: yes
import numpy as np
import torch

Tensor = torch.cuda.FloatTensor
index_type = "torch.cuda.LongTensor"
x, size = torch.ones(2, 2), 3
print(torch.cuda.FloatTensor(2, 3).fill_(1), torch.cuda.LongTensor([1, 2]), torch.cuda.FloatTensor(np.ones(2)))
print(torch.cuda.ByteTensor(x.size()).zero_(), torch.cuda.FloatTensor(size).zero_(), Tensor([1.0]), Tensor(1, 2).zero_())
print(x.type(torch.cuda.LongTensor), torch.ones(1).type(torch.cuda.HalfTensor), x.type(Tensor), x.type(index_type))
# A cast keeps a tensor on its card.
print(x.cuda(1).type(torch.cuda.LongTensor), (x.cuda(1) > 0).type(Tensor), x.type(x.dtype))
print(isinstance(x, torch.cuda.FloatTensor), x.type() == "torch.cuda.FloatTensor")
