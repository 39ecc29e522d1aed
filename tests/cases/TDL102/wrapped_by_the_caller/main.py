import torch
from epoch import run_epoch
from torch import nn

net = nn.DataParallel(nn.Linear(4, 4).cuda())
run_epoch(net, nn.MSELoss(), [(torch.ones(2, 4), torch.ones(2, 4))], "cuda")
