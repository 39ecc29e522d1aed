import torch


def on_gpu(value: torch.Tensor):
    if value.device != torch.device("cuda"):  # expect: TDL306 (warning)
        value = value.to(torch.device("cuda"))
    return value


print(on_gpu(torch.ones(4)))
