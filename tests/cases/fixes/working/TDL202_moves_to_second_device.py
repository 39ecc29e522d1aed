# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 1))
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
model.to(device)
model[1].cpu()
model[1](model[0](torch.ones(1, 2, device=device)).cpu()).sum().backward()
optimizer.step()
print(model[1].weight.tolist())
