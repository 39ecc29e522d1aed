import torch
from torch.utils.data import DataLoader, TensorDataset, random_split

torch.set_default_device("cuda")
samples = TensorDataset(torch.ones(8, 4))
generator = torch.Generator("cuda")
print(list(DataLoader(samples, batch_size=4, shuffle=True, generator=generator)))
print(random_split(samples, [6, 2], generator), torch.randn(4, generator=generator))
