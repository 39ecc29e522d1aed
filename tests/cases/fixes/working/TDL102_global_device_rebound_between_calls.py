"""Tempts `device=device` in a function, though the global is bound again after the model was moved."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cpu")
ref = nn.Linear(4, 2)
import os
device = torch.device(os.environ.get("REF_DEVICE", "cpu"))
ref = ref.to(device)
def reference():
    x = torch.ones(3, 4)
    return ref(x)
print(reference().tolist())
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
fast = nn.Linear(4, 2).to(device)
print(fast(torch.ones(3, 4, device=device)).tolist(), reference().tolist())
