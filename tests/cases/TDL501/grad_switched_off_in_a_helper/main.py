import torch
from engine import evaluate
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
assert evaluate(model, torch.ones(3, 2, 4, device=device)) is None
