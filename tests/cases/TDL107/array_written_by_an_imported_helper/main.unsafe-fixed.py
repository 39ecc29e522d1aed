import torch
from clipping import clip

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.randn(4, device=device)
clip(scores.cpu().numpy())  # expect: TDL107  # fails: device
print(scores)
