# gpus: 0, 1
import torch
from torch import nn
from utils import spread

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Flatten(), nn.Linear(4, 2)).to(device)
model[1] = nn.Identity()
x = torch.ones(2, 2, 2)
print(spread(model(x)))
