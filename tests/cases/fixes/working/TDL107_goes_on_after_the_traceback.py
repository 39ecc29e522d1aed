# gpus: 0, 1
import traceback

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def report():
    try:
        print(torch.ones(3).to(device).numpy())
    except Exception:
        traceback.print_exc()


report()
print("done")
