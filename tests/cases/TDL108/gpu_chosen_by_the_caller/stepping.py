import torch


def step(images, gpu):
    labels = torch.ones(4).cuda(gpu)
    return labels + torch.zeros(4).cuda() + images
