# gpus: 0
import torch
from judge import Judge
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
data = [(torch.randn(3, 2).to(device), torch.randn(3, 1).to(device)) for _ in range(3)]


class Acc(Judge):
    def compute(self, x, y):
        return (self.model(x) > y).float().mean().item()


j = Acc(model)
j.score(data)
print(float(sum(j.history)))
