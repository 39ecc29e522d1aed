import torch


def gains(rows, rate=16000):
    device = rows.device
    table = rate * torch.matmul(torch.ones(4, 4), torch.eye(4).squeeze())
    table  # reveal: Tensor(cpu)
    return torch.cat([rows, table.to(device)])


print(gains(torch.ones(4, 4).cuda()))
