from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

class Agent:
    def __init__(self, device):
        self.device = device
        self.q = Net()
    def learn(self, s):
        return self.q(s.to(self.device)).sum().item()
