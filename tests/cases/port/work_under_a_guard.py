import torch

x = torch.ones(2).cuda()
if torch.cuda.is_available():  # left: skip work
    x = x * 2
if torch.cuda.is_available():  # left: skip work
    x = x.cuda().exp()
if x.is_cuda:  # left: skip work
    x = x + 1
if torch.cuda.is_available():
    x = x.cuda()
    torch.backends.cudnn.benchmark = True
print(x.round().tolist())
