import torch


def make_mask(size, device):  # expect: TDL109
    return torch.ones(size, size).tril()


assert make_mask(4, "cuda").is_cuda  # fails: assertion
