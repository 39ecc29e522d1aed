# gpus: 2
# meta: yes
import torch
from torch import nn

first = nn.Linear(4, 2).cuda()
second = nn.Linear(4, 2)
second.cuda(1)
x = torch.ones(8, 4)
print(first(x.cuda(non_blocking=True)).shape, second(x.cuda(device=1)).shape)
print(x.cuda(1, True), x.cuda(None), x.cuda("cuda:1"), x.cuda(torch.device("cuda", 1)))
print(x.to(1), x.to("cuda", torch.float16), torch.zeros(2, device=0))
there = x.cuda(1)
print(x.cuda(there.get_device()), x.to(there.get_device()), x.cuda(there.device), there.cuda())
print(list(map(torch.Tensor.cuda, [x])), f"{x.cuda().shape}")
