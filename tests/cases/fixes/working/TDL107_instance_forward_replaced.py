# gpus: 0, 1
import numpy as np
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 2)

    def forward(self, x):
        return torch.relu(self.fc(x))

    def predict(self, x):
        return self.fc(x).argmax(1).tolist()


device = "cuda" if torch.cuda.is_available() else "cpu"
net = Net().to(device)
net.forward = net.predict
with torch.no_grad():
    out = net(torch.ones(4, 3, device=device))
print(np.array(out).shape)
