# not run: it lists what is left
import enum
from functools import partial

import torch
from device_choice import best_device, move_to_best_device


class Where(enum.Enum):
    GPU = "cuda"  # left: one choice of several


class Scaler(torch.cuda.amp.GradScaler):  # left: switched off
    TEMPLATE = "cuda:{gpu}"  # left: builds the name


x, table = torch.ones(2).to(best_device()), torch.zeros(2)
if x.get_device() >= 0:  # left: skip work
    x = x * 2
if table.device != x.device:  # left: skip work
    table = torch.arange(2.0).exp().to(x.device)
if table.device != x.device:
    table = table.to(x.device)
if isinstance(table, torch.FloatTensor):  # left: other work
    table = table - 0.5
assert not x.is_cpu  # left: for a mistake
assert x.is_cpu or x.numel() > 0
match x.device.type:
    case "cuda":  # left: one choice of several
        print(10 + x.device.index)  # left: no GPU's index
mixed = partial(torch.autocast, best_device())  # left: switched off
print(torch.get_autocast_gpu_dtype())  # left: for CUDA alone
print(torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float16)  # left: skip work
cards = [torch.device(best_device(index)) for index in range(2)]  # left: is a key
print({card: 0 for card in cards})
other = x.to(best_device(1))  # left: on that device already
other.relu_()
weights = list(map(move_to_best_device, [table]))  # left: cannot be followed
torch._foreach_add_(weights, 1)
print(x, table)
print([each for each in weights if each.is_cuda])  # left: picks out
print({0: 0}[other.device])  # left: is a key
array = x.detach().cpu().numpy() if x.device.type in ("cuda", "mps", "xpu") else x.numpy()  # left: skip work
misses = int(not x.is_cuda)  # left: picks out
encoders = {"torch.cuda.FloatTensor": abs}  # left: only types
torch.nn.parallel.gather([x, other], x.device)  # left: no counterpart
HOST = torch.device("cpu")
strays = [each for each in weights if each.device == HOST]  # left: picks out
try:
    array = x.numpy()  # left: shares memory
except TypeError:
    array = x.cpu().numpy()
replicas = list(map(table.to, cards))  # left: cannot be followed
with torch.autocast(best_device(), dtype=torch.get_autocast_dtype("cuda")):  # left: may overflow
    energy = x.exp()
