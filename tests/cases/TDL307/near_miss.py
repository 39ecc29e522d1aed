# gpus: 2
import os
import subprocess
import sys

import torch

os.environ["CUDA_VISIBLE_DEVICES"] = "1"
batch = torch.ones(4, device="cuda")
assert torch.cuda.device_count() == 1
os.environ["CUDA_VISIBLE_DEVICES"] = "0"
subprocess.run([sys.executable, "-c", "pass"], check=True)
