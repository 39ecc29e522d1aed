import torch
import torch.distributed as dist


def tell(is_sender):
    if is_sender:
        note = torch.ones(3)
    else:
        note = torch.empty(3, device="cuda")
    dist.broadcast(note, src=0)  # expect: TDL406
    return note


dist.init_process_group("nccl")
tell(dist.get_rank() == 0)
