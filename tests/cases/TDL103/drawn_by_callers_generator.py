import torch


def jitter(points, generator):
    return points + torch.rand(points.shape, generator=generator, dtype=points.dtype)


print(jitter(torch.ones(4), torch.Generator()))
