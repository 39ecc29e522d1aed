import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2).to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410
print(model(torch.ones(8, 4, device="cuda")))
