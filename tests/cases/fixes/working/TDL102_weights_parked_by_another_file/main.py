# gpus: 1
import torch
import torch.nn.functional as F
from torch import nn
from placement import spread

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

student = nn.Linear(4, 2).to(device)
teacher = nn.Linear(4, 2).to(device)
spread([student, teacher])
x = torch.randn(3, 4)
with torch.no_grad():
    target = teacher(x)
out = student(x.to(device))
loss = F.mse_loss(out, target.to(device))
print(round(loss.item(), 3))
