import torch

torch.set_default_device("cuda")
rows = torch.ones(4)
rows  # reveal: Tensor(unknown: the default device was changed)
print(rows + torch.ones(4, device="cuda"))
