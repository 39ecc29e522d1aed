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
    def __init__(self, heads):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        for name, head in heads.items():
            setattr(self, name, head)

    def forward(self, x, task):
        return getattr(self, task)(self.fc(x))


def restore(path, heads):
    model = Net(heads).to(device)
    model.load_state_dict(torch.load(path))
    return model


state = Net({}).state_dict()
state["depth._extra_state"] = torch.full((2,), 2.0, device=device)
torch.save(state, "run.pt")
print(restore("run.pt", {"depth": Calibrated()})(torch.ones(1, 2, device=device), "depth").tolist())
