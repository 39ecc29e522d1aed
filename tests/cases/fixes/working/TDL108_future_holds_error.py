# gpus: 1, 2
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        bias = torch.ones(3, device=x.device)
        offsets = torch.arange(x.size(0))
        if torch.cuda.is_available():
            offsets = offsets.cuda()
        return x + offsets + bias


with ThreadPoolExecutor(1) as pool:
    jobs = [pool.submit(Net(), torch.ones(3, device=where)) for where in ("cpu", "cuda")]
print([job.exception() is None for job in jobs])
