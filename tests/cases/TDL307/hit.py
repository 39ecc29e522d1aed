# gpus: 2
import os

import torch

batch = torch.ones(4, device="cuda")
os.environ["CUDA_VISIBLE_DEVICES"] = "1"  # expect: TDL307
assert torch.cuda.device_count() == 1  # fails: assertion
