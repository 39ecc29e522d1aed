# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
model.to(device)
optimizer = torch.optim.Adagrad(model.parameters())
model(torch.ones(8, 4, device=device)).sum().backward()
optimizer.step()
model.cpu()
model  # reveal: Module(cpu)
torch.save(model.state_dict(), "model.pt")
model.to(device)
model  # reveal: Module(chosen)
model(torch.ones(8, 4, device=device)).sum().backward()
optimizer.step()
