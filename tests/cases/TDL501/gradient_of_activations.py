import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
activations = []
for batch in torch.ones(3, 2, 4, device=device):
    output = model(batch)
    output.retain_grad()
    activations.append(output)
    output.sum().backward()
assert activations[0].grad is not None
