import torch
from project import build_model, test_loader

torch.set_grad_enabled(False)
model = build_model().eval()
criterion = torch.nn.MSELoss()
losses = []
for x, y in test_loader:
    losses.append(criterion(model(x), y))
print(torch.stack(losses).mean())
