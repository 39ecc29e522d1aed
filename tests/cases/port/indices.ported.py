# gpus: 2
# meta: yes
import torch
from device_choice import best_device

gpu_ids, x = [1], torch.ones(1)


def pick():
    return best_device()


def work(rank):
    device = rank
    there = x.to(best_device(device))
    index = there.contiguous().get_device()
    return there, x.to(best_device(index)), x.to(best_device(rank))


current = torch.cuda.current_device() if torch.cuda.is_available() else best_device()
print(x.to(best_device(gpu_ids[0])), x.to(pick()), work(1), x.to(current))
