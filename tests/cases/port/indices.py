# gpus: 2
# meta: yes
import torch

gpu_ids, x = [1], torch.ones(1)


def pick():
    return "cuda"


def work(rank):
    device = rank
    there = x.to(device)
    index = there.contiguous().get_device()
    return there, x.to(index), x.to(rank)


current = torch.cuda.current_device() if torch.cuda.is_available() else "cpu"
print(x.to(gpu_ids[0]), x.to(pick()), work(1), x.to(current))
