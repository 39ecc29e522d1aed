# not run: the exporter needs the onnx package
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
torch.onnx.export(model, (torch.ones(1, 4, device=device),), "placed.onnx")
torch.onnx.export(model, torch.ones(1, 4).to(device), "forgotten.onnx")  # expect: TDL102
