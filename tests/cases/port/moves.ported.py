# gpus: 2
# meta: yes
import torch
from torch import nn
from device_choice import best_device, move_to_best_device, unshared

first = nn.Linear(4, 2).to(best_device())
second = nn.Linear(4, 2)
second.to(best_device(1))
x = torch.ones(8, 4)
print(first(unshared(x.to(best_device(), non_blocking=True))).shape, second(unshared(x.to(device=best_device(1)))).shape)
print(x.to(best_device(1), non_blocking=True), x.to(best_device(None)), x.to(best_device(1)), x.to(best_device(torch.device(best_device(1)))))
print(x.to(best_device(1)), x.to(best_device(), torch.float16), torch.zeros(2, device=best_device(0)))
there = x.to(best_device(1))
print(x.to(there.device), x.to(there.device), x.to(there.device), there.to(best_device()))
print(list(map(move_to_best_device, [x])), f"{x.to(best_device()).shape}")
