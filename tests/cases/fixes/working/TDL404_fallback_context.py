# gpus: 0, 1
import os
from contextlib import contextmanager

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel


@contextmanager
def single_process_fallback():
    try:
        yield
    except ValueError:
        print("running without DDP")


os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)
model = nn.Linear(2, 2)
with single_process_fallback():
    model = DistributedDataParallel(model, device_ids=[0])
print(model(torch.ones(1, 2)).tolist())
