# gpus: 0, 1
import torch
from torch import nn
from optional import optional

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.temperature = 2.0

    def forward(self, x):
        return self.fc(x)


def main():
    model = nn.DataParallel(Net().to(device))
    temperature = 1.0
    with optional():
        temperature = model.temperature
    print(round((model(torch.ones(4, 4, device=device)) / temperature).sum().item(), 4))


main()
