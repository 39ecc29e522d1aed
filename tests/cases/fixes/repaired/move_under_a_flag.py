# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 1)
optimizer = torch.optim.Adagrad(model.parameters())
if torch.cuda.is_available():
    model.cuda()
model(torch.ones(2, 3, device=device)).sum().backward()
optimizer.step()
