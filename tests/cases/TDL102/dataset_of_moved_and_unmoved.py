import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
features, answers = torch.ones(8, 3), torch.ones(8, 1).to(device)
model = nn.Linear(3, 1).to(device)
for rows, wanted in DataLoader(TensorDataset(features, answers), batch_size=4):
    nn.functional.mse_loss(model(rows), wanted)  # expect: TDL102  # fails: device
