# gpus: 2
import torch
from torch import nn

rows = torch.ones(8, 4, device="cuda")
print(nn.DataParallel(nn.Linear(4, 2).cuda())(rows))
print(nn.DataParallel(nn.Linear(4, 2)).cuda()(rows))
print(nn.DataParallel(nn.Linear(4, 2), device_ids=[0])(rows))
print(nn.DataParallel(nn.Linear(4, 2).to("cuda:1"), device_ids=[1, 0])(rows))
print(nn.DataParallel(nn.ReLU())(rows))

inner = nn.Linear(4, 2)
wrapper = nn.DataParallel(inner)
inner.cuda()
print(wrapper(rows))

never_called = nn.DataParallel(nn.Linear(4, 2))
print(list(never_called.parameters()))
