# gpus: 1
import os
import tempfile

import torch

from pooling import export

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
path = os.path.join(tempfile.mkdtemp(), "pool.pt")
x = torch.randn(2, 4)
traced = export(x, path)
out = traced(x)
print(out.dtype)
print(round(out.sum().item(), 6))
