# first run: save_checkpoint.py
import torch
from torch import nn

model = nn.Linear(4, 2)
model.cuda()  # expect: TDL202
optimizer = torch.optim.Adam(model.parameters())
optimizer.load_state_dict(torch.load("optimizer.pt", map_location="cpu"))
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()  # fails: device
