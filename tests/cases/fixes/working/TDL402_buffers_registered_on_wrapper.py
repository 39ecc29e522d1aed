# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.temperature = 1.0

    def forward(self, x):
        return self.fc(x)


def main(calibration):
    model = nn.DataParallel(Net())
    for name, value in calibration.items():
        model.register_buffer(name, torch.tensor(value))
    print(float(model.temperature))


main({"temperature": 2.5})
