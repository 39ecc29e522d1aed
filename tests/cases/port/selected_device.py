import torch

first = torch.device("cuda:0")
torch.cuda.set_device(torch.device("cuda:0"))
torch.cuda.set_device(first)
torch.cuda.set_device(torch.ones(1).cuda().device)
with torch.cuda.device(torch.device("cuda:0")):
    print(torch.ones(1).to(first).item())
