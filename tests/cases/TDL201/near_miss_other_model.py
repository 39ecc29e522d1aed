import torch
import torch.nn.functional as F
from torch import nn

student = nn.Linear(4, 2).cuda()
teacher = nn.Linear(4, 2)
optimizer = torch.optim.Adam(student.parameters())
teacher.cuda()
batch = torch.ones(8, 4, device="cuda")
F.mse_loss(student(batch), teacher(batch)).backward()
optimizer.step()
