import torch

from elsewhere import make_engine

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
make_engine().cuda()
print(torch.ones(4, device=device))
