import torch
from torch import nn

x, index, unused = torch.ones(3), torch.tensor([0]), torch.ones(3)
x.cuda()  # born: TDL101
index.cuda()
unused.cuda()  # run: TDL101
torch.zeros(1).cuda()
print((x + torch.ones(3).cuda())[index])  # run: TDL101
