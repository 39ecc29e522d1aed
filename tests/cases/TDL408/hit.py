import torch
from torch.utils.data import DataLoader, TensorDataset

dataset = TensorDataset(torch.ones(8, 4, device="cuda"))
loader = DataLoader(dataset, batch_size=4, pin_memory=True)  # expect: TDL408
print(next(iter(loader)))  # fails: device
