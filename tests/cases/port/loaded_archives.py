import os

import torch
from torch import nn

if not os.path.exists("weights.pt"):
    torch.save(nn.Linear(1, 1).cuda().state_dict(), "weights.pt")
    torch.jit.script(nn.ReLU().cuda()).save("archive.pt")
layer = nn.Linear(1, 1).cuda()
layer.load_state_dict(torch.load("weights.pt"))
archive = torch.load("archive.pt", weights_only=False)
print(archive(layer(torch.ones(1).cuda())).shape)
