# gpus: 0, 1
import os

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)


def first_working(*builders):
    for builder in builders:
        try:
            return builder()
        except ValueError:
            continue


def on_gpu(rank):
    model = nn.Linear(2, 1)
    return DistributedDataParallel(model, device_ids=[rank])


def on_host():
    return DistributedDataParallel(nn.Linear(2, 1))


model = first_working(lambda: on_gpu(0), lambda: on_host())
print(model(torch.ones(1, 2)).tolist())
