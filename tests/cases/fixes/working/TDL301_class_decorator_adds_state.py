# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def keeps(name):
    def decorate(cls):
        cls.get_extra_state = lambda self: getattr(self, name)
        cls.set_extra_state = lambda self, state: setattr(self, name, state)
        return cls

    return decorate


@keeps("center")
class Net(nn.Module):
    def __init__(self, center=None):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.center = center

    def forward(self, x):
        return self.fc(x - self.center)


def restore(path):
    model = Net().to(device)
    model.load_state_dict(torch.load(path))
    return model


torch.save(Net(torch.ones(2, device=device)).to(device).state_dict(), "run.pt")
print(restore("run.pt")(torch.ones(1, 2, device=device)).tolist())
