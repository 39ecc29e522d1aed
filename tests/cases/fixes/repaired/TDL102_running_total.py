import torch
from torch import nn

model, x = nn.Linear(4, 2), torch.ones(3, 4)
if torch.cuda.is_available():
    model.cuda()
    x = x.cuda()
total = torch.zeros(1)
for _ in range(2):
    score = torch.sum(model(x).detach())
    total += score
print(total.shape)
