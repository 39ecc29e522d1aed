# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
importance = torch.tensor([1.0, 0.5])
cache = {}


def factor(epoch):
    if "base" not in cache:
        cache["base"] = float((next(model.parameters()).detach() @ importance).norm())
    return cache["base"] * 0.9**epoch


optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
model.to(device)
model(torch.ones(1, 2, device=device)).sum().backward()
optimizer.step()
scheduler.step()
print(scheduler.get_last_lr())
