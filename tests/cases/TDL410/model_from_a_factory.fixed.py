# not run: needs torchvision
import torch
from torch import nn

model = torch.hub.load("owner/models", "small")
model = nn.DataParallel(model.to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410 (warning)
print(model(torch.ones(8, 3, 32, 32, device="cuda")))
