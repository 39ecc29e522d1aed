import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
w = model.weight.detach().numpy()
for i in range(3):
    opt.zero_grad()
    model(torch.ones(2, 4, device=device)).sum().backward()
    opt.step()
    print(i, np.linalg.norm(w))
