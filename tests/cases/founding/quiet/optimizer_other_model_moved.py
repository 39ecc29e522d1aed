import torch

def distill(student, teacher, x, device):
    student.to(device)
    optimizer = torch.optim.Adagrad(student.parameters())
    teacher.to(device)
    x = x.to(device)
    with torch.no_grad():
        target = teacher(x)
    (student(x) - target).square().mean().backward()
    optimizer.step()
