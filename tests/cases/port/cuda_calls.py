# gpus: 2
# meta: yes
import torch
from torch import cuda

torch.cuda.set_device(1)
x = torch.ones(2).cuda()
torch.cuda.synchronize()
cuda.synchronize(1)
if x.numel(): torch.cuda.set_device(0)
current = torch.cuda.current_device()
print(x, x.to(current), x.to(torch.cuda.current_device()), [torch.cuda.current_device()][0] == current)
with torch.cuda.device(1):
    print(torch.ones(1).cuda())
torch.cuda.empty_cache()
print(hasattr(torch, "compile"), torch.cuda.FloatTensor(1, 1).shape)
