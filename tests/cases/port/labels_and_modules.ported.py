# gpus: 0, 1
import torch
from device_choice import best_device, has_accelerator

for label in ["cpu", "cuda:0"]:
    print(label)
for device in ("cpu", "cuda"):  # left: several devices
    if device == "cuda" and not torch.cuda.is_available():
        continue
    print(torch.ones(1, device=device))
found = ["cpu"]
if has_accelerator():
    found.append(best_device())
print([torch.ones(1).to(each) for each in found])
device_type = best_device()
getattr(torch, device_type if has_accelerator() else "cuda").empty_cache()
