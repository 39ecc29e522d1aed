import torch


def make_optimizer(params):
    return torch.optim.SGD(params, lr=0.1)
