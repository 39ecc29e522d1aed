# gpus: 0, 1
import torch
from ops import run

print(run(torch.ones(2), lambda a, b: (a.cpu() + b).tolist()))
