import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class MeanTeacher(nn.Module):
    def __init__(self):
        super().__init__()
        self.student = nn.Linear(4, 1)
        self.teacher = nn.Linear(4, 1)
        self.student_params = list(self.student.state_dict().values())
        self.teacher_params = list(self.teacher.state_dict().values())

    def update_teacher(self):
        for t, s in zip(self.teacher_params, self.student_params):
            t.mul_(0.5).add_(0.5 * s)

    def forward(self, x):
        return self.student(x), self.teacher(x)


model = MeanTeacher()
for i in range(3):
    s, t = model(torch.ones(1, 4, device=device))
    model.update_teacher()
    print(t.item())
