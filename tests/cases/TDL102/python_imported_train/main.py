import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from engine import train

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
dataset = TensorDataset(torch.randn(16, 4), torch.randn(16, 2))
loader = DataLoader(dataset, batch_size=8)
train(model, loader, device)
