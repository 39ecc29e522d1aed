# gpus: 2
import torch

batch = torch.ones(4, device="cuda:1")
offsets = torch.ones(4).cuda()
print(batch + offsets.to(batch.device))  # expect: TDL108  # fails: device
