import torch
import torch.distributed as dist

dist.init_process_group("nccl")
seen = torch.tensor([128])
dist.all_reduce(seen)  # expect: TDL406
