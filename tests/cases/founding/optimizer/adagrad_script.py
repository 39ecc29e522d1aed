import torch
import torch.nn as nn
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(20, 1)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
model.to(device)  # bug
for _ in range(100):
    optimizer.zero_grad()
    model(torch.randn(8, 20, device=device)).pow(2).mean().backward()
    optimizer.step()
