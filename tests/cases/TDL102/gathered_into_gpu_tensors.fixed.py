# not run: needs NCCL
import torch
import torch.distributed as dist


def gather(count):
    mine = torch.tensor([count])
    theirs = torch.zeros(1, dtype=torch.long, device="cuda")
    dist.all_gather([theirs], mine.to("cuda"))  # expect: TDL102
    return theirs
