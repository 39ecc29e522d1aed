# gpus: 0, 1
import torch

torch.save(torch.ones(3), "ones.pt")
print(torch.load("ones.pt"))
