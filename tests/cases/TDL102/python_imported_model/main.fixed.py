import torch

from network import build_model

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = build_model().to(device)
batch = torch.ones(8, 4, device=device)
print(model(batch))  # expect: TDL102
