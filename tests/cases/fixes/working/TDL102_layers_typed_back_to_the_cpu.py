# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Linear(4, 3), nn.ReLU(), nn.Linear(3, 1)).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model(torch.ones(2, 4, device=device)).sum().backward()
optimizer.step()
optimizer.zero_grad()

for layer in model.children():
    layer.type(torch.FloatTensor)

sample = torch.randn(2, 4)
print(round(model(sample).sum().item(), 4))
