import torch

from library import shift

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(shift(torch.ones(4).to(device), torch.ones(4), device))
