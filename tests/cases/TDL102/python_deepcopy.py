import copy

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

student = nn.Linear(4, 2)
teacher = copy.deepcopy(student)
student.to(device)

batch = torch.ones(8, 4, device=device)
print(student(batch))
print(teacher(batch))  # expect: TDL102  # fails: device
