import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Critic(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 1)
        self.register_buffer("running_mean", torch.zeros(4))
        self.stats = {"mean": self.running_mean}

    def observe(self):
        self.stats["mean"] += 1

    def forward(self, x):
        return self.fc(x - self.running_mean)


c = Critic()
for i in range(2):
    print(c(torch.ones(1, 4, device=device)).item())
    c.observe()
