# gpus: 0, 1
# meta: yes
import argparse

import torch
from torch import nn
from device_choice import best_device, has_accelerator, wait_for_device

args = argparse.Namespace(no_cuda=False, is_cuda=False)
args.cuda = not args.no_cuda and has_accelerator()
device = torch.device(best_device(0) if has_accelerator() else "cpu")
count = torch.cuda.device_count()

if torch.cuda.is_available():
    torch.cuda.manual_seed_all(0)  # left: only seed
    torch.cuda.set_device(0)
workers = {"num_workers": 2} if torch.cuda.is_available() else {}
backend = "nccl" if torch.cuda.is_available() else "gloo"

parts = [torch.ones(2, 2) for _ in range(5)]
if has_accelerator():
    wait_for_device()
    parts[0] = parts[0].to(best_device())
if args.cuda:
    parts[1] = parts[1].to(best_device())
if best_device() != "cpu":
    parts[2] = parts[2].to(best_device())
if device.type in ("cuda", "mps", "xpu"):
    parts[3] = parts[3].to(best_device())
x = torch.ones(2, 2).to(device)
if x.contiguous().device.type not in ("cuda", "mps", "xpu"):
    pass
else:
    parts[4] = parts[4].to(best_device())
if args.is_cuda:
    x = x.to(best_device())
print(torch.cat([x, *parts]), workers, backend)
