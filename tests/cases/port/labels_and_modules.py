# gpus: 0, 1
import torch

for label in ["cpu", "cuda:0"]:
    print(label)
for device in ("cpu", "cuda"):  # left: several devices
    if device == "cuda" and not torch.cuda.is_available():
        continue
    print(torch.ones(1, device=device))
found = ["cpu"]
if torch.cuda.is_available():
    found.append("cuda")
print([torch.ones(1).to(each) for each in found])
device_type = "cuda"
getattr(torch, device_type).empty_cache()
