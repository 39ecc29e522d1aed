# gpus: 0, 1, 2
import torch
from lib import Net

out = Net()(torch.ones(2), torch.ones(2))
print(out.is_cuda, out.tolist())
