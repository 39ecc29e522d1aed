# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scaler(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = torch.ones(2)

    def get_extra_state(self):
        return self.scale

    def set_extra_state(self, state):
        self.scale = state

    def forward(self, x):
        return x * self.scale


def build():
    model = nn.Sequential(nn.Linear(2, 2))
    model.add_module("scaler", Scaler())
    return model


def serve(path):
    model = build().to(device)
    model.load_state_dict(torch.load(path))
    print(model(torch.ones(1, 2, device=device)).tolist())


torch.save({key: value.to(device) for key, value in build().state_dict().items()}, "net.pt")
serve("net.pt")
