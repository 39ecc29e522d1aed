# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
model.to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model  # reveal: Module(chosen)
model.to(torch.float64)
model(torch.ones(8, 4, dtype=torch.float64, device=device)).sum().backward()
optimizer.step()
model.cpu()
model  # reveal: Module(cpu)
torch.save(model.state_dict(), "model.pt")
