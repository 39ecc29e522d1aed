# not run: TorchScript reads its source from a file
import torch


@torch.jit.script
def ones():
    return torch.ones(2).cuda()  # left: TorchScript
