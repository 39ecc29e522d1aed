# not run: pretend GPUs have no generator
import torch

torch.manual_seed(0)
torch.cuda.manual_seed_all(0)
for trial in range(2):
    torch.cuda.manual_seed(trial)  # left: only seed
    print(torch.rand(1, device="cuda"))
