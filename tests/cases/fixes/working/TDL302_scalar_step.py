# gpus: 1
import torch

torch.manual_seed(0)


def embed(t):
    rates = torch.arange(4.0).cuda()
    return torch.sin(t * rates)


step = torch.tensor(3.0)
traced = torch.jit.trace(embed, step)
print((traced(step) + torch.ones(4).cuda()).tolist())
