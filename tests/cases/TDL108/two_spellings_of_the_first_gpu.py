# gpus: 1, 2
import torch

GPU = "0"
chosen = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
if torch.cuda.is_available():
    rows = torch.ones(2).cuda()
    print(rows + torch.ones(2).cuda("cuda") + 1)
    print(rows + torch.ones(2).cuda("cuda:0"))
    print(rows + torch.ones(2).to(f"cuda:{GPU}"))
    print(rows + torch.ones(2).cuda(chosen))
