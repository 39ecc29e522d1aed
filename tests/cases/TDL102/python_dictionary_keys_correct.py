import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)

batch = {"features": torch.ones(8, 4), "targets": torch.ones(8, 2), "ids": torch.arange(8)}
batch["features"] = batch["features"].to(device)
batch["targets"] = batch["targets"].to(device)
predictions = model(batch["features"])
errors = predictions - batch["targets"]
batch["features"]  # reveal: Tensor(chosen)
batch["ids"]  # reveal: Tensor(cpu)
print(batch["ids"].numpy(), errors)
