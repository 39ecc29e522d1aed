# gpus: 0, 1
# first run: save_on_gpu.py
import functools

import torch
from torch import nn

model = nn.Linear(4, 2)
model.load_state_dict(torch.load("model.pt", map_location="cpu"))
model.load_state_dict(torch.load("model.pt", "cpu"))
load_to_host = functools.partial(torch.load, map_location="cpu")
model.load_state_dict(load_to_host("model.pt"))
if torch.cuda.is_available():
    model.load_state_dict(torch.load("model.pt"))
