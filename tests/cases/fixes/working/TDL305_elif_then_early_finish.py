# gpus: 0, 1
import os
import sys

import torch
from torch import nn


def finish_if_done(device):
    if not os.environ.get("RETRAIN"):
        print("nothing to do for", device)
        sys.exit(0)


if torch.backends.mps.is_available():
    device = "mps"
elif torch.cuda.is_available:
    device = "cuda"
else:
    device = "cpu"
finish_if_done(device)
print(nn.Linear(2, 2).to(device).weight.shape)
