# gpus: 0
import torch
from torch import nn
from utils import Base

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(Base):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
    def forward(self, x):
        return self.fc(x)
model = Net()
x = torch.ones(2, 4, device=device)
print(model(x).tolist())
