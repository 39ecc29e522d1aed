# gpus: 0
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
total = torch.ones(4, device=device).sum()
torch.cuda.synchronize()  # expect: TDL304  # fails: device
print(total)
