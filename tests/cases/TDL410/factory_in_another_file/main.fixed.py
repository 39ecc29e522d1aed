# gpus: 2
import torch
from torch import nn
from helpers import build_model

model = build_model({"kind": "Linear", "sizes": [4, 2]})
model.eval()
model = nn.DataParallel(model.to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410 (warning)
print(model(torch.ones(8, 4, device="cuda")))  # fails: device
