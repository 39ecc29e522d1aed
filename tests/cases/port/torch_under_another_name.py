import os; os.environ.update(
    {"MODE": "test"}
)
import torch as th
from torch.cuda.amp import GradScaler, autocast

scaler = GradScaler()
with autocast():
    print(th.ones(1).cuda(), isinstance(scaler, GradScaler))
