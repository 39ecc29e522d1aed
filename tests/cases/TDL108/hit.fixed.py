# gpus: 2
import torch

batch = torch.ones(4, device="cuda:1")
offsets = torch.ones(4).to(batch.device)
print(batch + offsets)  # expect: TDL108  # fails: device
