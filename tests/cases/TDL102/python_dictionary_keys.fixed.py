import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)

batch = {"features": torch.ones(8, 4), "targets": torch.ones(8, 2, device=device), "ids": torch.arange(8)}
batch["features"] = batch["features"].to(device)
predictions = model(batch["features"])
errors = predictions - batch["targets"]  # expect: TDL102  # fails: device
print(batch["ids"].numpy(), errors)
