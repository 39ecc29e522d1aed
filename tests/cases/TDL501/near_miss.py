import torch
from torch import nn

model = nn.Linear(4, 1)
losses, correct = [], 0
for _ in range(3):
    scores = model(torch.ones(8, 4))
    loss = scores.mean()
    loss.backward()
    losses.append(loss.detach())
    correct += (scores.argmax(1) == 0).sum()
with torch.no_grad():
    for _ in range(3):
        losses.append(model(torch.ones(8, 4)).mean())
assert all(kept.grad_fn is None for kept in [*losses, correct])
