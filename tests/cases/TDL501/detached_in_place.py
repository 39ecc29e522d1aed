# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
losses = []
for _ in range(3):
    loss = model(torch.ones(2, 4, device=device)).mean()
    loss.backward()
    loss.detach_()
    losses.append(loss)
assert losses[0].grad_fn is None
