# not run: needs NCCL
import torch
import torch.distributed as dist
from torch import nn

dist.init_process_group("nccl")
torch.cuda.set_device(0)
model = nn.parallel.DistributedDataParallel(nn.Linear(4, 2).cuda())
model(torch.ones(2, 4).cuda())  # expect: TDL102
