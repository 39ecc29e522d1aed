# not run: it needs NCCL and a launcher
import os

import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel as DDP

dist.init_process_group("nccl")
local_rank = int(os.environ["LOCAL_RANK"])
torch.cuda.set_device(local_rank)
model = nn.Linear(4, 2).to(local_rank)
model  # reveal: Module(chosen)
model = DDP(model, device_ids=[local_rank])
on_host = DDP(nn.Linear(4, 2), process_group=dist.new_group(backend="gloo"))
