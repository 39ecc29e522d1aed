import torch
import torch.distributed as dist

dist.init_process_group("nccl")
dist.all_reduce(torch.tensor([128], device="cuda"))
dist.all_reduce(torch.tensor([128]), group=dist.new_group(backend="gloo"))
