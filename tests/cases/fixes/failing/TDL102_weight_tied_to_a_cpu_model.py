import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
cpu_actor = nn.Linear(4, 1)
cpu_actor.weight = model.weight
model(torch.ones(2, 4, device=device)).sum().backward()
opt.step()
print(cpu_actor(torch.ones(1, 4)).item())
