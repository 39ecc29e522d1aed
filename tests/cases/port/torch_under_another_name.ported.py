import os; os.environ.update(
    {"MODE": "test"}
)
import torch as th
from torch.cuda.amp import GradScaler, autocast
from device_choice import best_device

scaler = th.amp.GradScaler(best_device())
with th.autocast(best_device(), dtype=th.float16):
    print(th.ones(1).to(best_device()), isinstance(scaler, th.amp.GradScaler))
