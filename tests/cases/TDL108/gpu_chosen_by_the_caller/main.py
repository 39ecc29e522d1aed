import torch
from stepping import step

gpu = torch.cuda.device_count() - 1
torch.cuda.set_device(gpu)
print(step(torch.ones(4).cuda(gpu), gpu))
