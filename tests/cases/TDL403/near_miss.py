import torch
from torch import nn

trained = nn.DataParallel(nn.Linear(4, 2).cuda())
torch.save(trained.module.state_dict(), "bare.pt")
torch.save(trained.state_dict(), "wrapped.pt")

model = nn.Linear(4, 2)
model.load_state_dict(torch.load("bare.pt", map_location="cpu"))
state = torch.load("wrapped.pt", map_location="cpu")
trained.load_state_dict(state)
model.load_state_dict({key.removeprefix("module."): value for key, value in state.items()})
