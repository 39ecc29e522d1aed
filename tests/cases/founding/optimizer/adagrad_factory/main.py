import torch
from builders import build

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ranker, optim = build(64)
ranker.to(device)  # bug
ranker(torch.rand(16, 64, device=device)).mean().backward()
optim.step()
