# gpus: 0
import torch
from timing import pick, wait

use_cuda = torch.cuda.is_available()
print(torch.ones(4, device=pick(use_cuda)))
if use_cuda:
    wait()
wait()
