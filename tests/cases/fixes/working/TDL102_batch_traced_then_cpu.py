# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2)).to(device)
traced = torch.jit.trace(model, torch.ones(1, 4, device=device))
traced.cpu().save("m.pt")
x = torch.ones(2, 4)
print(model(x).tolist())
