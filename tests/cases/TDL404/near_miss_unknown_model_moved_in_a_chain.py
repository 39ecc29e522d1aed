# not run: it needs a process group
import torch

import elsewhere


def train(rank):
    net = elsewhere.zoo.build()
    net.train().requires_grad_(True).to(rank)
    return torch.nn.parallel.DistributedDataParallel(net, device_ids=[rank])
