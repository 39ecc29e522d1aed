import torch


def prepared(rows: torch.Tensor, device, pin):
    rows = rows.to(device)
    return rows.pin_memory() if pin else rows  # expect: TDL304 (warning)
