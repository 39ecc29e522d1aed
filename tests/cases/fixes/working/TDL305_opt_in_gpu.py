# gpus: 0, 1
import os

import torch

device, batch_size = "cpu", 2
if torch.cuda.is_available:
    batch_size = 8
    if os.environ.get("USE_GPU"):
        device = "cuda"
print(torch.ones(batch_size).to(device).sum().item())
