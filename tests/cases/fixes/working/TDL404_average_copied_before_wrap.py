# gpus: 0
import copy
import os

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)


def train(rank):
    model = nn.Linear(2, 2)
    average = copy.deepcopy(model)
    wrapped = DistributedDataParallel(model, device_ids=[rank])
    for kept, current in zip(average.parameters(), wrapped.parameters()):
        kept.data.lerp_(current.data, 0.1)
    print(average.weight.tolist())


if torch.cuda.is_available():
    train(0)
else:
    print("needs a GPU")
