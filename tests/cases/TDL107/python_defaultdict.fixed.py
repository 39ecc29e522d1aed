from collections import defaultdict

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)

results = defaultdict(list)
for step in range(3):
    scores = model(torch.randn(8, 4, device=device)).detach()
    results["scores"].append(scores)
    results["labels"].append(scores.argmax(1).cpu())
print(torch.cat(results["labels"]).numpy())
print(torch.cat(results["scores"]).cpu().numpy())  # expect: TDL107  # fails: device
