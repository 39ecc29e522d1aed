import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)
rows = torch.ones(4, 3)
rows.to(device)
if len(sys.argv) > 9:
    print(model(rows))
