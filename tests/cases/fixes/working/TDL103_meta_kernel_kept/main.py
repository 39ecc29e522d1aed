# gpus: 0, 1
import torch
from lib import Net

out, kernel = Net()(torch.empty(1, 1, 5, 5, device="meta"))
print(out.shape, kernel.sum().item())
