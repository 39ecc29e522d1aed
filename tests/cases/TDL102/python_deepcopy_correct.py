import copy

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

student = nn.Linear(4, 2)
student.to(device)
teacher = copy.deepcopy(student)
snapshot = copy.deepcopy(student).cpu()

batch = torch.ones(8, 4, device=device)
teacher  # reveal: Module(chosen)
snapshot  # reveal: Module(cpu)
print(student(batch))
print(teacher(batch))
print(snapshot(torch.ones(8, 4)))
