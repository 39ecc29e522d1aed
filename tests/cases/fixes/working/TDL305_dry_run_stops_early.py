# gpus: 0, 1
import torch


class DryRun(Exception):
    pass


def confirm(plan, dry):
    print(plan)
    if dry:
        raise DryRun


def launch(dry):
    device = "cuda" if torch.cuda.is_available else "cpu"
    confirm({"device": device, "steps": 3}, dry)
    print(torch.ones(2, device=device).sum().item())


try:
    launch(dry=True)
except DryRun:
    print("nothing was run")
