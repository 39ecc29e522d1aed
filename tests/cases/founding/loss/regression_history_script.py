import torch

X, y = torch.randn(200, 4), torch.randn(200, 1)
model = torch.nn.Linear(4, 1)
opt = torch.optim.SGD(model.parameters(), lr=0.01)
history = []
for epoch in range(1000):
    mse = ((model(X) - y) ** 2).mean()
    opt.zero_grad()
    mse.backward()
    opt.step()
    history.append(mse)  # bug
print(history[-1])
