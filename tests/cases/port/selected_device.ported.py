import torch
from device_choice import best_device

first = torch.device(best_device(0))
if torch.cuda.is_available():
    torch.cuda.set_device(torch.device("cuda:0"))
if torch.cuda.is_available():
    torch.cuda.set_device(first)
if torch.cuda.is_available():
    torch.cuda.set_device(torch.ones(1).to(best_device()).device)
with torch.cuda.device(torch.device("cuda:0") if torch.cuda.is_available() else -1):
    print(torch.ones(1).to(first).item())
