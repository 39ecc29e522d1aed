import torch
from torch import nn

model = nn.Linear(4, 2).cuda()
model(torch.randn(3, 4).cuda()).sum().backward()
for name, weight in model.named_parameters():
    print(name, abs(weight.grad.cpu().numpy()).max())  # expect: TDL107  # fails: device
