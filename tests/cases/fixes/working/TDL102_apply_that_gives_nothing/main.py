# gpus: 0
import torch
from torch import nn
from base import BaseModel

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(BaseModel):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


model = Net()
x = torch.randn(3, 4).to(device)
out = model(x)
print(round(out.sum().item(), 3))
