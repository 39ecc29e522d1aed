import torch
import torch.distributed as dist

dist.init_process_group(dist.Backend.NCCL)
dist.all_reduce(torch.tensor([128]))  # expect: TDL406
