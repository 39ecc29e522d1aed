# gpus: 0
import torch

use_cuda = torch.cuda.is_available()
lengths = torch.ones(4).abs().sum(0, keepdim=True)


def step(lengths):
    if use_cuda:
        lengths = lengths.cuda()
    steps = torch.arange(4)
    if lengths.is_cuda:
        steps = steps.cuda()
    torch.cuda.synchronize()  # expect: TDL304  # fails: device
    return steps


step(lengths)
