import torch

from elsewhere import settings

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batch = torch.ones(4, device=device)
if settings.use_cuda:
    batch = batch.cuda()
