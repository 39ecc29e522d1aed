# gpus: 1
import torch

from library import Net

torch.manual_seed(0)
result = Net().training_step(torch.ones(3, 3, device="cuda"))
print(result.tolist(), result.device)
