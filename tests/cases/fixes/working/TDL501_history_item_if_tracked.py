# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def plain(value):
    return round(value.item(), 3) if value.requires_grad else value.tolist()


model = nn.Linear(4, 1).to(device)
losses = []
for epoch in range(3):
    loss = model(torch.ones(2, 4, device=device)).pow(2).mean()
    loss.backward()
    losses.append(loss)
print([plain(value) for value in losses])
