import torch
net = torch.nn.Linear(4, 1)
opt = torch.optim.RMSprop(net.parameters())
curve = []

def optimize_model(states, targets):
    td = torch.nn.functional.smooth_l1_loss(net(states), targets)
    opt.zero_grad()
    td.backward()
    opt.step()
    curve.append(td)  # bug

for episode in range(1000):
    optimize_model(torch.randn(8, 4), torch.randn(8, 1))
