import torch
from torch.utils.data import DataLoader, TensorDataset

on_host = DataLoader(TensorDataset(torch.ones(8, 4)), batch_size=4, pin_memory=True)
on_gpu = DataLoader(TensorDataset(torch.ones(8, 4, device="cuda")), batch_size=4, pin_memory=False)
print(next(iter(on_host)), next(iter(on_gpu)))
