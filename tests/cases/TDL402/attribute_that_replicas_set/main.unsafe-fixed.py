# not run: it has two faults, of which the first hides the second
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 1)
        self.kl = 0.0

    def forward(self, x):
        h = self.fc(x)
        self.kl = h.pow(2).mean()  # expect: TDL401
        return h


model = nn.DataParallel(Net().to(device))
out = model(torch.ones(4, 4).to(device))
print(round((out.mean() + model.module.kl).item(), 4))  # expect: TDL402
