# options: {"machine": "mps"}
import numpy as np
import torch
from torch import nn

assert torch.backends.mps.is_available() and not torch.cuda.is_available()
model = nn.Linear(2, 2).to("mps")
optimizer = torch.optim.Adam(model.parameters())
model(torch.from_numpy(np.ones(2)).float().to("mps")).sum().backward()
optimizer.step()
torch.mps.synchronize()
assert str(model.weight.device) == "mps:0" and model.weight.is_mps and not model.weight.is_cuda
torch.from_numpy(np.ones(2)).to("mps").float()  # run: TDL308
assert torch.ones(2).cuda().is_mps  # run: TDL304
