import os

import torch
import torch.distributed as dist

dist.init_process_group(os.environ["BACKEND"])
dist.all_reduce(torch.tensor([128]))
