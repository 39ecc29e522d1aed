# gpus: 0, 1
import torch
from lib import Net

traced = torch.fx.symbolic_trace(Net())
print(traced(torch.ones(2, 3)).tolist())
