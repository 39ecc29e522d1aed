# not run: pretend GPUs have no generator
import torch
from device_choice import best_device, get_device_rng_state, seed_device, set_device_rng_state


def start(seed):
    seed_device(seed, every_gpu=True)
    return get_device_rng_state()


seed_device(1)
set_device_rng_state(start(0))
torch.cuda.set_rng_state_all([])  # left: restores nothing
print(torch.rand(1, device=best_device()))
