import torch
from torch.utils.data import DataLoader, TensorDataset

samples = TensorDataset(torch.ones(8, 4))
print(list(DataLoader(samples, batch_size=4, shuffle=True)))

torch.set_default_device("cuda")
print(list(DataLoader(samples, batch_size=4)))
print(list(DataLoader(samples, batch_size=4, shuffle=False)))
print(torch.randn(4), torch.randn(4, generator=torch.Generator(), device="cpu"))

torch.set_default_device("cpu")
print(list(DataLoader(samples, batch_size=4, shuffle=True)))
