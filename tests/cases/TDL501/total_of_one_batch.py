import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for batch in torch.ones(3, 8, 4, device=device):
    optimizer.zero_grad()
    total = 0
    for scale in (1.0, 0.5):
        term = model(batch * scale).square().mean()
        term.backward()
        total += term
    optimizer.step()
    print(total.item())
