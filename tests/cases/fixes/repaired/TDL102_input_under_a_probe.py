import torch
from torch import nn

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(4, 2), nn.ReLU())
if torch.cuda.is_available():
    model.cuda()
print(model(torch.ones(2, 4)).sum().item())
