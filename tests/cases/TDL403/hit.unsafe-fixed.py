import torch
from torch import nn

trained = nn.DataParallel(nn.Linear(4, 2).cuda())
torch.save(trained.module.state_dict(), "model.pt")

model = nn.Linear(4, 2)
model.load_state_dict(torch.load("model.pt", map_location="cpu"))  # expect: TDL403  # fails: RuntimeError
