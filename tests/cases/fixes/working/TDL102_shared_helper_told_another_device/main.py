# gpus: 0, 1
import torch

from library import shift

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(shift(torch.ones(4), torch.ones(4), device))
