# gpus: 0, 1
import os

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)


def build(rank):
    model = nn.Linear(2, 1)
    try:
        model = DistributedDataParallel(model, device_ids=[rank])
    finally:
        return model


print(build(0).state_dict()["weight"].tolist())
