import torch
import torch.nn.functional as F

def distill(student, teacher, x, device):
    student.to(device)
    teacher.to(device)
    x = x.to(device)
    with torch.no_grad():
        soft = teacher(x)
    return F.mse_loss(student(x), soft)
