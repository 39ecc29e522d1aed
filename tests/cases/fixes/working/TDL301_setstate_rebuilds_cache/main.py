# gpus: 0, 1
import torch
from torch import nn

from teacher import Teacher

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def distil(path):
    student = nn.Linear(2, 2)
    student.load_state_dict(torch.load(path, weights_only=False).state_dict())
    print(student.weight.tolist())


torch.save(Teacher(device), "teacher.pt")
distil("teacher.pt")
