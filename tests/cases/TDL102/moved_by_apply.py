import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 2))
model.apply(lambda layer: layer.to(device))
print(model(torch.ones(2, 4, device=device)))
