import os

import torch
import torch.distributed as dist

dist.init_process_group("nccl")
torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
torch.cuda.set_device(dist.get_rank() % torch.cuda.device_count())
torch.manual_seed(dist.get_rank())
