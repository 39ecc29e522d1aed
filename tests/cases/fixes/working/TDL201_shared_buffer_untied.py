# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Branch(nn.Module):
    def __init__(self, mean):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.register_buffer("mean", mean)

    def forward(self, x):
        return self.fc(x - self.mean)


mean = torch.zeros(2)
statistics = {"0.mean": torch.full((2,), 0.5)}
model = nn.Sequential(Branch(mean), Branch(mean))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model.load_state_dict(statistics, strict=False)
model.to(device)
print(model(torch.ones(1, 2, device=device)).tolist())
