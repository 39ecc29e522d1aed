import torch
w = torch.randn(3, requires_grad=True)
X, y = torch.randn(100, 3), torch.randn(100)
opt = torch.optim.Adam([w])
history = []
for it in range(5000):
    cost = ((X @ w - y) ** 2).mean()
    opt.zero_grad()
    cost.backward()
    opt.step()
    history.append(cost)  # bug
print(min(history))
