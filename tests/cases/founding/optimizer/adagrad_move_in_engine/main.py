import torch
from engine import train

device = "cuda" if torch.cuda.is_available() else "cpu"
model = torch.nn.Linear(10, 1)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
data = [(torch.randn(4, 10), torch.randn(4, 1)) for _ in range(10)]
train(model, optimizer, data, device)  # bug
