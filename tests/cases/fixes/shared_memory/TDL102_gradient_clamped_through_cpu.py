import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for i in range(2):
    opt.zero_grad()
    model(torch.ones(2, 4, device=device) * 9).sum().backward()
    for p in model.parameters():
        p.grad.cpu().clamp_(-1, 1)
    opt.step()
print(model.bias.item())
