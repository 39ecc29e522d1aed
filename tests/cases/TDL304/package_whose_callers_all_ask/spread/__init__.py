import torch


def collect(parts):
    output_device = list(range(torch.cuda.device_count()))[0]
    return torch.nn.parallel.gather(parts, output_device)
