# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.heads = [nn.Linear(2, 2) for _ in range(2)]

    def forward(self, x):
        return [h(self.fc(x)) for h in self.heads]


model = Net().to(device)
for head in model.heads:
    head.to(device)
opts = [torch.optim.SGD(h.parameters(), lr=0.1) for h in model.heads]
print(model(torch.ones(2, 4, device=device)))
