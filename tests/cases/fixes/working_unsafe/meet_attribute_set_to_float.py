# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)
        self.gain = torch.full((4,), 2.0)

    def forward(self, x):
        h = self.fc(x)
        return h * self.gain


def disable_gain(layer):
    layer.gain = 1.0


model = Scale().to(device)
disable_gain(model)
print(model(torch.ones(2, 4, device=device)).tolist())
