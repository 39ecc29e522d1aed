# gpus: 1
import os

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

from placement import place_weights


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.register_buffer("counts", torch.ones(2))


os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
model = Net()
place_weights(model.parameters(), 0)
wrapped = DistributedDataParallel(model, device_ids=[0], broadcast_buffers=False, init_sync=False)
print(torch.dist(wrapped.module.counts, torch.zeros(2)).item())
