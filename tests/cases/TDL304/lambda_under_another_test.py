# gpus: 0
import sys

import torch

rows = torch.ones(2, device="cuda" if torch.cuda.is_available() else "cpu")
if len(sys.argv) < 5:
    wait = lambda: torch.cuda.synchronize()  # expect: TDL304  # fails: device
    wait()
