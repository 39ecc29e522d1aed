# gpus: 1, 2
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(4, 4).to(device)
if torch.cuda.device_count() > 1:
    model = nn.DataParallel(model)
bare = model.module if hasattr(model, "module") else model
print(bare.in_features)
if isinstance(model, nn.DataParallel):
    model = model.module
print(model.out_features)
