import torch


def upload(values: torch.Tensor):
    values.cuda()  # expect: TDL101
    return values


assert upload(torch.ones(3, device="cuda")).is_cuda
assert upload(torch.ones(3)).is_cuda  # fails: assertion
