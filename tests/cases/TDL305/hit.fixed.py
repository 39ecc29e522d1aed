# gpus: 0
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"  # expect: TDL305
print(torch.ones(4, device=device))  # fails: device
