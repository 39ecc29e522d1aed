# gpus: 0, 1
import numpy as np
import torch
from torch import nn

device = "cuda" if torch.cuda.is_available() else "cpu"
layer = nn.Linear(3, 2).to(device)
handle = nn.modules.module.register_module_forward_hook(lambda module, given, out: out.tolist())
out = layer(torch.ones(4, 3, device=device))
handle.remove()
print(np.array(out).shape)
