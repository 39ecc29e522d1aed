import torch
from torch import nn

model = nn.Linear(4, 2)
model.eval()
print(model(torch.ones(8, 4)).argmax(1))  # expect: TDL904
