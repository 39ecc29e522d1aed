import torch
import torch.nn.functional as F

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.randn(4, device=device)
kept = scores.numpy()  # expect: TDL107  # fails: device
F.relu(scores, inplace=True)
print(kept)
