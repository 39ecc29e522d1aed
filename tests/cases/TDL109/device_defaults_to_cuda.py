import torch


def cut_by_size(layer, device=torch.device("cuda:0")):  # expect: TDL109 (warning)
    size = layer.weight.data.abs()
    limit = size.flatten().cuda().median().cpu()
    layer.weight.data[size <= limit] = 0


def cut_at_random(layer, device=torch.device("cuda:0")):
    layer.weight.data[torch.rand(layer.weight.shape, device=device) < 0.5] = 0
