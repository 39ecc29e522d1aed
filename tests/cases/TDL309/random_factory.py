import torch

torch.set_default_device("cuda")
generator = torch.Generator().manual_seed(0)
print(torch.randn(4, generator=generator))  # expect: TDL309  # fails: device
