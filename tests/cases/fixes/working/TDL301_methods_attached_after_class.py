# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)

    def forward(self, x):
        return self.fc(x - self.centre)


def get_centre(self):
    return torch.ones(2, device=device)


def set_centre(self, state):
    self.centre = state


def restore(path):
    model = Net()
    model.load_state_dict(torch.load(path))
    return model.to(device)


Net.get_extra_state = get_centre
Net.set_extra_state = set_centre
torch.save(Net().to(device).state_dict(), "model.pt")
print(restore("model.pt")(torch.ones(1, 2, device=device)).tolist())
