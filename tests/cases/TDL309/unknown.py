import torch
from elsewhere import generator, options, samples, settings
from torch.utils.data import DataLoader

torch.set_default_device("cuda")
print(list(DataLoader(samples, shuffle=True, generator=generator)))
print(list(DataLoader(samples, shuffle=True, **options)))
print(list(DataLoader(samples, shuffle=settings.shuffle)))
print(torch.randn(4, generator=generator))
