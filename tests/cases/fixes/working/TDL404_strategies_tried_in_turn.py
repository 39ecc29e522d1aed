# gpus: 0, 1
import os

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)


def on_gpu(rank):
    return DistributedDataParallel(nn.Linear(2, 2), device_ids=[rank])


def on_host(rank):
    return DistributedDataParallel(nn.Linear(2, 2))


for strategy in (on_gpu, on_host):
    try:
        model = strategy(0)
        break
    except ValueError:
        continue
print(model(torch.ones(1, 2)).tolist())
