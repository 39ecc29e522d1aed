import os

import torch
from torch import nn
from device_choice import best_device

if not os.path.exists("weights.pt"):
    torch.save(nn.Linear(1, 1).to(best_device()).state_dict(), "weights.pt")
    torch.jit.script(nn.ReLU().to(best_device())).save("archive.pt")
layer = nn.Linear(1, 1).to(best_device())
layer.load_state_dict(torch.load("weights.pt", map_location=None if torch.cuda.is_available() else "cpu"))
archive = torch.load("archive.pt", weights_only=False, map_location=None if torch.cuda.is_available() else best_device())
print(archive(layer(torch.ones(1).to(best_device()))).shape)
