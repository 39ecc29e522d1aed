import torch
from torch import nn
from helpers import assemble

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = assemble({"kind": "Linear", "sizes": [4, 1]}).to(device)
model.eval()
with torch.no_grad():
    print(model(torch.randn(2, 4).to(device)))  # expect: TDL102 (warning)  # fails: device
