import torch
from anchors import Decoder

print(Decoder().cuda()(torch.ones(4).cuda()))
