import torch


def jitter(x):
    scale = torch.ones(4).to(x.device)
    noise = torch.randn(4)
    if x.is_cuda:
        noise = noise.cuda()
    return x * scale + noise
