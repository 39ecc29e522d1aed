import torch
from torch import nn

model = nn.Linear(4, 2)
model.eval()
with torch.no_grad():
    print(model(torch.ones(8, 4)).argmax(1))
image = torch.ones(8, 4, requires_grad=True)
model(image).sum().backward()
print(image.grad)
