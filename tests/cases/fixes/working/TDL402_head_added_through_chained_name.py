# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)
        self.temperature = 1.0

    def forward(self, x):
        return self.fc(x) / self.temperature


def main(networks):
    model = networks["student"] = nn.DataParallel(Net())
    for network in networks.values():
        network.register_buffer("temperature", torch.tensor(0.5))
    print(float(model.temperature))


if __name__ == "__main__":
    main({})
