import sys

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model, rows = nn.Linear(4, 2).to(device).requires_grad_(False), torch.ones(1, 4, device=device)

scores = model(rows)
if str(scores.device) != "cpu":
    scores = scores.cpu()
print(scores.numpy())

if len(sys.argv) > 5:
    output = model(rows).softmax(1).cpu()
else:
    output = model(rows)
print(output.numpy())  # expect: TDL107  # fails: device
