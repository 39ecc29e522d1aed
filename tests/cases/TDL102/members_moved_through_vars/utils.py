from torch import nn
def to_gpu(obj):
    for v in vars(obj).values():
        if isinstance(v, nn.Module):
            v.cuda()
