import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 4)
model.register_forward_pre_hook(lambda _, inputs: inputs[0].to(device))
model.to(device)
print(model(torch.ones(2, 4)))
