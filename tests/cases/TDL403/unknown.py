import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2).cuda())
model.load_state_dict(torch.load("downloaded.pt", map_location="cpu"))
