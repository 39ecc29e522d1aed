import torch
from torch import nn

model = nn.Linear(4, 2, device="meta")
model.load_state_dict(nn.Linear(4, 2).state_dict())
model.cuda()  # expect: TDL310 (error)  # fails: NotImplementedError
