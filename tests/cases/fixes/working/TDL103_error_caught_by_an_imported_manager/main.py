# gpus: 0, 1
import torch

from quiet import quietly

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
with quietly():
    print((torch.ones(2, 4, device=device) + torch.arange(4)).shape)
