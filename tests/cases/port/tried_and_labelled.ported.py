# gpus: 0, 1
import torch
from torch import nn
from device_choice import best_device, has_accelerator

try:
    torch.zeros(1).cuda()  # left: tries it
    use_gpu = True
except (AssertionError, RuntimeError):
    use_gpu = False


def report(label):
    print(label, use_gpu)


report("cuda")
for os in (8, 16):
    layer = nn.Linear(1, 1, bias=False)
    with torch.autocast(best_device(), dtype=torch.bfloat16, enabled=has_accelerator()):
        loss = layer(torch.ones(1)).sum()
    print(loss.detach().numpy().shape)
if not use_gpu:
    torch.amp.GradScaler(best_device(), enabled=has_accelerator()).scale(loss).backward()
    print(layer.weight.grad)
