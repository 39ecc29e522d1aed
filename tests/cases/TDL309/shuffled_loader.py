import torch
from torch.utils.data import DataLoader, TensorDataset

torch.set_default_device("cuda")
samples = TensorDataset(torch.ones(8, 4))
print(list(DataLoader(samples, batch_size=4, shuffle=True)))  # expect: TDL309  # fails: device
