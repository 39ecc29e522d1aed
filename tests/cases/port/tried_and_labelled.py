# gpus: 0, 1
import torch
from torch import nn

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
    with torch.autocast("cuda", dtype=torch.bfloat16):
        loss = layer(torch.ones(1)).sum()
    print(loss.detach().numpy().shape)
if not use_gpu:
    torch.cuda.amp.GradScaler().scale(loss).backward()
    print(layer.weight.grad)
