# gpus: 0, 1, 2
import torch
from lib import Net

out = Net()(torch.tensor(0.5), ())
print(out.is_cuda, out.tolist())
