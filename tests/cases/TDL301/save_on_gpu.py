import torch
from torch import nn

torch.save(nn.Linear(4, 2).cuda().state_dict(), "model.pt")
