# gpus: 0, 1
import os
import unittest

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)


def wrap_unmoved():
    model = nn.Linear(2, 1)
    return DistributedDataParallel(model, device_ids=[0])


unittest.TestCase().assertRaises(ValueError, wrap_unmoved)
print("ok")
