import torch
from torch import nn

from evaluation import evaluate

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
features = torch.ones(8, 4, device=device)
targets = torch.ones(8, 2, device=device)
print(evaluate(model, features, targets))  # expect: TDL102
