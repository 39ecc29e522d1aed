import torch
from spread import collect

if torch.cuda.device_count() > 1:
    print(collect([torch.ones(2).cuda(0), torch.ones(2).cuda(1)]))
