# not run: pretend GPUs have no generator
import torch


def start(seed):
    torch.cuda.manual_seed_all(seed)
    return torch.cuda.get_rng_state()


torch.cuda.manual_seed(1)
torch.cuda.set_rng_state(start(0))
torch.cuda.set_rng_state_all([])  # left: restores nothing
print(torch.rand(1, device="cuda"))
