# gpus: 0, 1
import torch
from timing import pick

print(torch.ones(4, device=pick(torch.cuda.is_available())))
