import torch
device = "cuda" if torch.cuda.is_available() else "cpu"
model = torch.nn.Linear(4, 1)
model.to(device)
optimizer = torch.optim.Adagrad(model.parameters())
x = torch.randn(8, 4).to(device)
model(x).mean().backward()
optimizer.step()
