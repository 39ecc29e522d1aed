import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
with torch.device("meta"):
    model = nn.Linear(4, 2)
model.to(device)  # expect: TDL310 (error)  # fails: NotImplementedError
