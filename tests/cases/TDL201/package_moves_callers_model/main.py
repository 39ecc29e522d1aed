import torch
from sweep import first_step

model = torch.nn.Linear(4, 2)
first_step(model, torch.optim.Adam(model.parameters()), torch.ones(8, 4, device="cuda"))
