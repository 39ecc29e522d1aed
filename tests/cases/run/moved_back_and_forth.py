import torch
from torch import nn

table = torch.arange(4.0)  # born: TDL102
table = table.cuda()  # born: TDL102
table = (table * 2).cpu()  # born: TDL102
print(table[1:] + torch.ones(3, device="cuda"))  # run: TDL102
