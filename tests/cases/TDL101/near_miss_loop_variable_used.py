import torch

for tensor in [torch.ones(3), torch.zeros(3)]:
    tensor = tensor.cuda()
    print(tensor.sum())
