import torch
import torch.distributed as dist

dist.init_process_group("nccl")
host_group = dist.new_group(backend="gloo")
seen = torch.tensor([128])
dist.all_reduce(seen, dist.ReduceOp.SUM, host_group)
dist.broadcast(seen, 0, host_group)
