import torch
import torch.nn as nn
import torch.optim as optim
net = nn.Sequential(nn.Flatten(), nn.Linear(3072, 10))
optimizer = optim.SGD(net.parameters(), lr=0.001, momentum=0.9)
device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
net.to(device)  # bug
net(torch.randn(4, 3, 32, 32, device=device)).mean().backward()
optimizer.step()
