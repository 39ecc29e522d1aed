import torch
from steps import train_step

model = torch.nn.Linear(8, 2)
optimizer = torch.optim.Adam(model.parameters())
total = 0
for _ in range(200):
    total += train_step(model, optimizer, torch.randn(4, 8), torch.randint(2, (4,)))  # bug
print(total / 200)
