import torch
from torch import nn
from torch.cuda.amp import GradScaler, autocast
from device_choice import best_device, has_accelerator

torch.manual_seed(0)
use_amp = True
model, x = nn.Linear(4, 2).to(best_device()), torch.ones(8, 4).to(best_device())
scalers = [torch.amp.GradScaler(best_device(), enabled=False), torch.amp.GradScaler(best_device(), 2.0, enabled=has_accelerator()), torch.amp.GradScaler(best_device(), enabled=has_accelerator()), torch.GradScaler(best_device(), enabled=has_accelerator())]
print([scaler.get_scale() for scaler in scalers])
blocks = [
    torch.autocast(best_device(), dtype=torch.float16, enabled=has_accelerator()),
    torch.autocast(best_device(), enabled=has_accelerator() and use_amp, dtype=torch.float16),
    torch.autocast(best_device(), enabled=False),
    torch.autocast(best_device(), enabled=has_accelerator() and (use_amp or False), dtype=torch.float16),
    torch.autocast(best_device(), dtype=torch.bfloat16, enabled=has_accelerator()),
    torch.autocast(best_device(), enabled=has_accelerator()),
    torch.amp.autocast(device_type=best_device(), dtype=torch.float16, enabled=has_accelerator()),
]
for block in blocks:
    with block:
        print(model(x).dtype)
with torch.autocast(best_device(), dtype=torch.float16, enabled=has_accelerator()):
    print(model(x).detach().cpu().numpy().shape)
