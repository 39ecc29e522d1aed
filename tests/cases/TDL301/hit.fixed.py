# gpus: 0
# first run: save_on_gpu.py
import torch
from torch import nn

model = nn.Linear(4, 2)
model.load_state_dict(torch.load("model.pt", map_location="cpu"))  # expect: TDL301  # fails: device
