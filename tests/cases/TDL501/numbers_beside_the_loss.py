import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def as_number(value):
    return value if isinstance(value, (int, float)) else value.item()


def train(criterion, batches):
    seen = total = 0
    for batch in batches:
        loss, count, log = criterion(batch)
        loss.backward()
        seen += count
        total += as_number(loss) + log["penalty"]
    return seen, total


model = nn.Linear(4, 1).to(device)
print(train(lambda x: (model(x).sum(), len(x), {"penalty": 0.0}), torch.ones(3, 2, 4, device=device)))
