import torch
mlp = torch.nn.Linear(2, 1)
adam = torch.optim.Adam(mlp.parameters())
xs = torch.randn(64, 2)
mlp(xs).square().mean().backward()
adam.step()
mlp = mlp.to("cuda")  # bug
xs = xs.to("cuda")
for i in range(500):
    adam.zero_grad()
    mlp(xs).square().mean().backward()
    adam.step()
