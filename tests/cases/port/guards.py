# gpus: 0, 1
# meta: yes
import argparse

import torch
from torch import nn

args = argparse.Namespace(no_cuda=False, is_cuda=False)
args.cuda = not args.no_cuda and torch.cuda.is_available()
device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
count = torch.cuda.device_count()

if torch.cuda.is_available():
    torch.cuda.manual_seed_all(0)  # left: only seed
    torch.cuda.set_device(0)
workers = {"num_workers": 2} if torch.cuda.is_available() else {}
backend = "nccl" if torch.cuda.is_available() else "gloo"

parts = [torch.ones(2, 2) for _ in range(5)]
if torch.cuda.is_available():
    torch.cuda.synchronize()
    parts[0] = parts[0].cuda()
if args.cuda:
    parts[1] = parts[1].cuda()
if count > 0:
    parts[2] = parts[2].cuda()
if device.type == "cuda":
    parts[3] = parts[3].cuda()
x = torch.ones(2, 2).to(device)
if not x.contiguous().is_cuda:
    pass
else:
    parts[4] = parts[4].cuda()
if args.is_cuda:
    x = x.cuda()
print(torch.cat([x, *parts]), workers, backend)
