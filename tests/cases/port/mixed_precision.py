import torch
from torch import nn
from torch.cuda.amp import GradScaler, autocast

torch.manual_seed(0)
use_amp = True
model, x = nn.Linear(4, 2).cuda(), torch.ones(8, 4).cuda()
scalers = [GradScaler(enabled=False), torch.cuda.amp.GradScaler(2.0), torch.amp.GradScaler("cuda"), torch.GradScaler()]
print([scaler.get_scale() for scaler in scalers])
blocks = [
    autocast(),
    autocast(use_amp),
    autocast(enabled=False),
    autocast(enabled=use_amp or False, dtype=torch.float16),
    torch.cuda.amp.autocast(dtype=torch.bfloat16),
    torch.autocast("cuda"),
    torch.amp.autocast(device_type="cuda", dtype=torch.float16, enabled=True),
]
for block in blocks:
    with block:
        print(model(x).dtype)
with autocast():
    print(model(x).detach().cpu().numpy().shape)
with torch.autocast(x.device.type):
    print(model(x).detach().cpu().numpy().shape)
    assert torch.is_autocast_enabled()
