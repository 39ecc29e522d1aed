import torch
import torch.nn as nn
import torch.optim as optim

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(10, 1)
optimizer = optim.Adam(model.parameters(), lr=1e-3)
model.to(device)  # bug
model(torch.randn(8, 10, device=device)).sum().backward()
optimizer.step()
