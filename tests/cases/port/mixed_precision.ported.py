import torch
from torch import nn
from torch.cuda.amp import GradScaler, autocast
from device_choice import best_device

torch.manual_seed(0)
use_amp = True
model, x = nn.Linear(4, 2).to(best_device()), torch.ones(8, 4).to(best_device())
scalers = [torch.amp.GradScaler(best_device(), enabled=False), torch.amp.GradScaler(best_device(), 2.0), torch.amp.GradScaler(best_device()), torch.GradScaler(best_device())]
print([scaler.get_scale() for scaler in scalers])
blocks = [
    torch.autocast(best_device(), dtype=torch.float16),
    torch.autocast(best_device(), enabled=use_amp, dtype=torch.float16),
    torch.autocast(best_device(), enabled=False),
    torch.autocast(best_device(), enabled=use_amp or False, dtype=torch.float16),
    torch.autocast(best_device(), dtype=torch.bfloat16),
    torch.autocast(best_device(), dtype=torch.get_autocast_dtype("cuda")),
    torch.amp.autocast(device_type=best_device(), dtype=torch.float16, enabled=True),
]
for block in blocks:
    with block:
        print(model(x).dtype)
with torch.autocast(best_device(), dtype=torch.float16):
    print(model(x).detach().cpu().numpy().shape)
with torch.autocast(x.device.type, dtype=torch.get_autocast_dtype("cuda")):
    print(model(x).detach().cpu().numpy().shape)
    assert torch.is_autocast_enabled(best_device())
