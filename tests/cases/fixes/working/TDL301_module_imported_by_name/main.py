# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
import importlib

mod = importlib.import_module("l" + "ib")
torch.save(nn.Linear(2, 1).cuda().state_dict(), "c.pt")
print(mod.read("c.pt")["bias"].device)
