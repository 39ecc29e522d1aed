import os
import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel as DDP

def setup(model, snapshot_path):
    dist.init_process_group("nccl")
    rank = int(os.environ["LOCAL_RANK"])
    torch.cuda.set_device(rank)
    model = model.to(rank)
    snapshot = torch.load(snapshot_path)  # bug
    model.load_state_dict(snapshot["MODEL_STATE"])
    return DDP(model, device_ids=[rank])
