# not run: needs safetensors
import torch
from safetensors.torch import load_model
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Sequential(nn.Linear(4, 1)).to(device)
load_model(model, "model.safetensors")
print(model(torch.randn(2, 4, device=device)))  # expect: TDL102
