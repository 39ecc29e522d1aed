import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
critic = nn.Linear(3, 1).to(device)
points = torch.ones(4, 3, device=device, requires_grad=True)
scores = critic(points)
scores.sum().backward(torch.tensor(2.0), retain_graph=True)
torch.autograd.grad(scores, points, grad_outputs=torch.ones(4, 1))  # expect: TDL102  # fails: device
