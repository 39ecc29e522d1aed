# gpus: 0, 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(torch.ones(3, device=device))
n_gpu = 1 if device.type == "cuda" else 0
for g in range(n_gpu):
    torch.cuda.synchronize(g)
