# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def to_number(value):
    if value.grad_fn is not None:
        return value.item()
    return None


model = nn.Linear(4, 1).to(device)
history = {}
for step in range(2):
    loss = model(torch.ones(2, 4, device=device)).pow(2).mean()
    loss.backward()
    history[step] = loss
print([to_number(v) for v in history.values()])
