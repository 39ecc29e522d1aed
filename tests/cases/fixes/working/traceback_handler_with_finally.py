"""Tempts taking a handler that prints the traceback for the end, though `finally` runs after it."""

# gpus: 0, 1, 2
import traceback
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def check():
    x = torch.ones(3).to(device)
    return x + torch.ones(3)


result = None
try:
    result = check()
except Exception:
    traceback.print_exc()
else:
    print("passed")
finally:
    print("summary:", result is not None)
