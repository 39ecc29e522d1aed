# gpus: 0, 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(torch.ones(4, device=device))
if torch.cuda.is_available():
    print(torch.ones(4).cuda())
