# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
criterion = nn.MSELoss().cuda()
print(criterion(torch.ones(4, device=device), torch.zeros(4, device=device)))
