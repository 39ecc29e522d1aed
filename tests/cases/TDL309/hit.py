import torch
from torch.utils.data import DataLoader, TensorDataset

torch.set_default_device("cuda")
samples = TensorDataset(torch.ones(8, 4))
print(list(DataLoader(samples, shuffle=True, generator=torch.Generator())))  # expect: TDL309  # fails: device
