# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)

    def parameters(self, recurse=True):
        self.masters = [p.detach().clone() for p in super().parameters(recurse)]
        return super().parameters(recurse)

    def forward(self, x):
        return self.fc(x)


model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model.to(device)
print(model.masters[0].numpy())
