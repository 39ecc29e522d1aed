# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Calibrated(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = None

    def get_extra_state(self):
        return self.scale

    def set_extra_state(self, state):
        self.scale = state

    def forward(self, x):
        return x * self.scale


class Net(nn.Module):
    def __init__(self, norm):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.norm = norm

    def forward(self, x):
        for stage in (self.fc, self.norm):
            x = stage(x)
        return x


def restore(path, norm):
    model = Net(norm).to(device)
    model.load_state_dict(torch.load(path))
    return model


trained = Net(Calibrated()).to(device)
trained.norm.set_extra_state(torch.full((2,), 2.0, device=device))
torch.save(trained.state_dict(), "run.pt")
print(restore("run.pt", Calibrated())(torch.ones(1, 2, device=device)).tolist())
