# gpus: 1
import torch

from net import Shift

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Shift().to(device)(torch.ones(2, 4, device=device)).shape)
