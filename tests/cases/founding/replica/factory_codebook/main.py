import torch
from torch.nn import DataParallel as DP
from quantizer import make_quantizer

vq = DP(make_quantizer(32)).cuda()  # bug
for _ in range(5):
    vq(torch.randn(64, 32))
print(vq.module.usage)
