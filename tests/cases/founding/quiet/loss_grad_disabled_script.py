import torch
torch.set_grad_enabled(False)
model = torch.nn.Linear(8, 8)
total_loss = 0
for x in torch.randn(100, 4, 8):
    loss = torch.nn.functional.mse_loss(model(x), x)
    total_loss += loss
print(total_loss)
