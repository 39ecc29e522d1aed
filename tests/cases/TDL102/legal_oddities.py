# gpus: 2
import torch

first, second = torch.ones(4, device="cuda:0"), torch.tensor(2.0, device="cuda:1")
print(torch.where(first > 0, first, second))
first[first > 0] = torch.ones(1)
on_second = torch.ones(4, device="cuda:1")
print(on_second.type(torch.cuda.FloatTensor) + on_second)

mask = torch.ones(4)
if mask.is_cuda:
    print(first * mask)
