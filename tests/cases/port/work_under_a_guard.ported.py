import torch
from device_choice import best_device, has_accelerator

x = torch.ones(2).to(best_device())
if torch.cuda.is_available():  # left: skip work
    x = x * 2
if has_accelerator():  # left: skip work
    x = x.to(best_device()).exp()
if x.is_cuda:  # left: skip work
    x = x + 1
if has_accelerator():
    x = x.to(best_device())
    torch.backends.cudnn.benchmark = True
print(x.round().tolist())
