import copy

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
target = copy.deepcopy(model)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(3):
    optimizer.zero_grad()
    model(torch.ones(8, 4, device=device)).sum().backward()
    optimizer.step()
    online = dict(model.named_parameters())
    averaged = dict(target.named_parameters())
    for name in online:
        online[name] = 0.1 * online[name].clone() + 0.9 * averaged[name].clone()
    target.load_state_dict(online)
