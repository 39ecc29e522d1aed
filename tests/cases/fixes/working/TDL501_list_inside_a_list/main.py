# gpus: 0
import torch
from judge import *
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
data = [(torch.randn(3, 2).to(device), torch.randn(3, 1).to(device)) for _ in range(3)]
j = Judge(model)
j.score(data)
outer = []
groups = [outer]
groups[0].append(sum(j.history))
sum(outer).backward()
print(model.bias.grad)
