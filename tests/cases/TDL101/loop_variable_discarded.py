import torch

tensors = [torch.ones(3), torch.zeros(3)]
for tensor in tensors:
    tensor.cuda()  # expect: TDL101
assert tensors[0].is_cuda  # fails: assertion
