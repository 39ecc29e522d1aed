# gpus: 0, 1
import torch
from torch import nn

from base import Base

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Centred(Base):
    def get_extra_state(self):
        return torch.ones(2, device=device)

    def set_extra_state(self, state):
        self.centre = state

    def forward(self, x):
        return self.fc(x - self.centre)


student = Centred().to(device)
torch.save(nn.Sequential(student).state_dict(), "teacher.pt")
print(student.with_squashing("teacher.pt")(torch.ones(1, 2, device=device)).tolist())
