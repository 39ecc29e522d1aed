import torch

from elsewhere import get_rank

torch.cuda.set_device(get_rank())
