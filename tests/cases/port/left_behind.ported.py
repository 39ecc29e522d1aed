# not run: it lists what is left
import torch
from torch import nn
from torch.cuda.amp import custom_fwd
from device_choice import best_device


class Square(torch.autograd.Function):
    @staticmethod
    @custom_fwd(cast_inputs=torch.float32)  # left: switched off
    def forward(context, x):
        return x * x


def train(rank, device):
    net = nn.parallel.DistributedDataParallel(nn.Linear(1, 1).to(best_device(rank)), device_ids=[rank])  # left: by number
    print(torch.cuda.utilization())  # left: no counterpart
    print(device.split(":")[0], device.split(":")[1])  # left: apart
    print({"cuda": 64, "cpu": 8}[device])  # left: only devices
    getattr(torch, device).reset_peak_memory_stats()  # left: lacks most
    return torch.optim.Adam(net.parameters(), capturable=torch.cuda.is_available())


for card in range(torch.cuda.device_count()):  # left: nothing runs
    train(card, best_device(0))
model = nn.Linear(1, 1)
move = model.cuda  # left: another name
move()
if torch.cuda.device_count() > 1:
    model = nn.DataParallel(model)  # left: `.module` is read
print(model.module)
wrapped = nn.DataParallel(nn.Linear(1, 1)).to(best_device())  # left: only on CUDA
wrapped(torch.ones(2, 1))
