# gpus: 0, 1
import os
import sys
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

def stop_unless(flag):
    if not flag:
        sys.exit(0)
model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))
print([np.asarray(v).sum().item() for v in model.state_dict().values()])
stop_unless(os.environ.get("TRAIN"))
x = torch.ones(2, 4, device=device)
print(model(x).tolist())
