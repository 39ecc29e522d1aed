import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
for rows, targets in DataLoader(TensorDataset(torch.randn(8, 4), torch.randn(8, 1)), batch_size=2):
    targets = targets.to(device)
    predictions = model(rows.to(device))  # expect: TDL102 (error)  # fails: device
    nn.functional.mse_loss(predictions, targets).backward()
