from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.heads = nn.ModuleList()

    def forward(self, x):
        return self.fc(x), [h(x) for h in self.heads]
