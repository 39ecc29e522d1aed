# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class ToHost(nn.Module):
    def forward(self, x):
        return x.cpu()
model = nn.Sequential(nn.Linear(4, 2))
model.insert(0, ToHost())
x = torch.ones(2, 4, device=device)
print(model(x).tolist())
