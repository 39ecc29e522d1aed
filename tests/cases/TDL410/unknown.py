import torch
from elsewhere import prepare, settings
from torch import nn

rows = torch.ones(8, 4, device="cuda")
print(nn.DataParallel(nn.Linear(4, 2).to("cuda:1"), device_ids=settings.gpus)(rows))

model = nn.Linear(4, 2)
prepare(model)
print(nn.DataParallel(model)(rows))


def run(given):
    return nn.DataParallel(given)(rows)
