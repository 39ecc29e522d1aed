# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
from sub.lib import read

torch.save(nn.Linear(2, 1).cuda().state_dict(), "c.pt")
print(read("c.pt")["bias"].device)
