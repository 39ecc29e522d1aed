# options: {"gpus": 5}
import torch
from torch import nn

x = torch.ones(3, device="cuda:4")
y = torch.ones(3).cuda()  # born: TDL108
print(x + y)  # run: TDL108
with torch.cuda.device(4):
    assert torch.ones(3).cuda().device == x.device
torch.ones(3, device="cuda:5")  # run: TDL108
