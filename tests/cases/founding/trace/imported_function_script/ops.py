import torch

def smooth_labels(target: torch.Tensor, eps: float):
    classes = target.size(1)
    uniform = torch.ones(classes).to(torch.device("cuda:0"))  # bug
    uniform = uniform / classes
    mixed = (1 - eps) * target + eps * uniform
    return mixed
