import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
model(torch.ones(2, 4, device=device) * 9).sum().backward()
grad = model.weight.grad
g = grad.numpy()
np.clip(g, -1, 1, out=g)
opt.step()
print(model.weight.sum().item())
