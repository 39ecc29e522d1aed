import os
import torch.distributed as dist
import torch
from torch import nn

dist.init_process_group("nccl", init_method=f"file://{os.getcwd()}/store", rank=0, world_size=1)
assert dist.get_backend() == "nccl"
model = nn.parallel.DistributedDataParallel(nn.Linear(2, 2).cuda(), device_ids=[0])
loss = model(torch.ones(2, 2)).sum()
loss.backward()
dist.all_reduce(loss.detach(), op=dist.ReduceOp.AVG)
dist.all_gather_object([None], "text")
dist.barrier(device_ids=[0])
count = torch.ones(1)  # born: TDL406
dist.all_reduce(count)  # run: TDL406
