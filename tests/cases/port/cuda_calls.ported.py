# gpus: 2
# meta: yes
import torch
from torch import cuda
from device_choice import best_device, wait_for_device

if cuda.is_available():
    torch.cuda.set_device(1)
x = torch.ones(2).to(best_device())
wait_for_device()
wait_for_device(1)
if x.numel(): torch.cuda.set_device(0) if cuda.is_available() else None
current = torch.cuda.current_device() if cuda.is_available() else best_device()
print(x, x.to(current), x.to(best_device()), [torch.cuda.current_device() if cuda.is_available() else best_device()][0] == current)
with torch.cuda.device(1 if cuda.is_available() else -1):
    print(torch.ones(1).to(best_device()))
torch.cuda.empty_cache()
print(hasattr(torch, "compile"), torch.empty(1, 1, dtype=torch.float32, device=best_device()).shape)
