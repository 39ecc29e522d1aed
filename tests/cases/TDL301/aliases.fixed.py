# gpus: 0
# first run: save_on_gpu.py
import torch as th
from torch import load as restore

model = th.nn.Linear(4, 2)
model.load_state_dict(restore("model.pt", map_location="cpu"))  # expect: TDL301  # fails: device
model.load_state_dict(th.load("model.pt", weights_only=True, map_location="cpu"))  # expect: TDL301
