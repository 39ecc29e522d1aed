# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
from lib import Store

torch.save(nn.Linear(2, 1).cuda().state_dict(), "c.pt")
s = Store("c.pt")
torch.save(s, "d.pt")
print(b"cuda" in open("d.pt", "rb").read())
