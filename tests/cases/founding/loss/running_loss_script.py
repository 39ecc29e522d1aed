import torch
from torch import nn
device = "cuda" if torch.cuda.is_available() else "cpu"
model = nn.Linear(10, 1).to(device)
criterion = nn.MSELoss()
optimizer = torch.optim.SGD(model.parameters(), 0.01)
running_loss = 0.0
for step in range(1000):
    x = torch.randn(32, 10, device=device)
    loss = criterion(model(x), x[:, :1])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    running_loss += loss  # bug
print(running_loss / 1000)
