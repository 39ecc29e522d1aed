import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2).to(device)
fields = {"first": torch.ones(2), "second": torch.ones(2, device=device), "name": str(model)}
for key in fields:
    if key != "name":
        fields[key] = fields[key].to(device)  # expect: TDL101
print(model(fields["second"]))  # fails: device
