# gpus: 0, 1
import torch
from device_choice import best_device, has_accelerator

device = torch.device(best_device() if has_accelerator() else "cpu")
name = ["cpu", best_device()][has_accelerator()]
first = "cuda:0" if torch.cuda.is_available() else "cpu"
try:
    assert has_accelerator()
    fallback_device = best_device()
except AssertionError:
    fallback_device = "cpu"
x = torch.ones(1)
print(256 if device == torch.device("cuda") else 4, x.to(name), x.to(fallback_device))
if device in map(torch.device, ("cuda", "mps", "xpu")):
    print(x.to(device))
if first in ("cuda:0", "mps", "xpu"):
    print(x.to(device))
print(device.type == torch.device("cuda").type)
